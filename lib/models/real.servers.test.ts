import { afterAll, beforeAll, expect, test } from "vitest";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { removeFolder, temporaryFolder } from "@/lib/testing/temporary-folder";
import { projectWithTask, viewOf } from "@/lib/testing/runs";
import { startLlamaCpp, startOllama } from "@/lib/testing/servers/start";
import { ANSWER, THOUGHT, TRAINED_WINDOW } from "@/lib/testing/servers/tiny-model";
import { askModel } from "./ask-model";
import { createProvider, saveModelProfile } from "./contracts";
import { profileOf } from "./model-profile";

useDatabase();
useWorker();

const api = restClient();
const folder = temporaryFolder();
const WINDOW = 8192;
let ollama, llamaCpp;

beforeAll(async () => {
  ollama = await startOllama(folder);
  llamaCpp = await startLlamaCpp(folder, WINDOW);
  await api.call(createProvider, { id: "ollama", kind: "ollama", baseUrl: ollama.url });
  await api.call(createProvider, { id: "sized", kind: "ollama", baseUrl: ollama.url });
  await api.call(saveModelProfile, { id: "sized", name: "tiny", contextWindow: WINDOW });
  await api.call(createProvider, { id: "llama-cpp", kind: "compatible", baseUrl: `${llamaCpp.url}/v1` });
  process.env.OPENAI_COMPATIBLE_BASE_URL = `${ollama.url}/v1`;
});
afterAll(async () => {
  await Promise.all([ollama?.stop(), llamaCpp?.stop()]);
  removeFolder(folder);
});

/** The tiny model takes each character for a token. */
const textOf = (tokens) => "Measure. ".repeat(tokens / 9);

async function runStage(model, tokens) {
  const project = await projectWithTask({ "AGENTS.md": textOf(tokens) });
  const run = await project.startSmall({ each: { look: { tools: ["read"] } } }, { model, onlyStage: "look" });
  return (await viewOf(run)).stages[0];
}

const loadedWindow = async () =>
  (await (await fetch(`${ollama.url}/api/ps`)).json()).models[0].context_length;

test("windows are read from the servers", async () => {
  expect((await profileOf("ollama:tiny")).contextWindow).toBe(TRAINED_WINDOW);
  expect((await profileOf("compatible:tiny")).contextWindow).toBe(TRAINED_WINDOW);
  expect((await profileOf("llama-cpp:tiny")).contextWindow).toBe(WINDOW);
});

test.each(["llama-cpp", "ollama", "compatible"])(
  "a stage on %s thinks, calls a tool and answers, with a prompt past Ollama's default window",
  async (provider) => {
    const { status, attempts } = await runStage(`${provider}:tiny`, 4200);
    expect({ status, attempts }).toMatchObject({
      status: "done",
      attempts: [
        { tools: [{ tool: "list_files", output: expect.stringContaining("AGENTS.md") }], flags: [] },
      ],
    });
    expect(attempts[0].output.trim()).toBe(ANSWER);
    expect(attempts[0].reasoning.trim()).toBe(THOUGHT);
    expect(attempts[0].usage.input + attempts[0].usage.cached).toBeGreaterThan(2 * 4200);
  },
);

// By the board's own estimate these prompts fit, so it is the server that has to refuse them.
test.each([
  ["llama-cpp", WINDOW, /does not fit.*exceeds the available context size/],
  ["ollama", TRAINED_WINDOW, /too long for tiny, which takes 32,768 tokens/],
  ["compatible", TRAINED_WINDOW, /too long for tiny, which takes 32,768 tokens/],
  ["sized", WINDOW, /too long for tiny, which takes 8,192 tokens/],
])("a prompt that is too long for %s fails, and is not cut", async (provider, window, message) => {
  expect(await runStage(`${provider}:tiny`, window + 100)).toMatchObject({
    status: "failed",
    message: expect.stringMatching(message),
    attempts: [{ output: "", tools: [] }],
  });
});

test("Ollama gets an owner's window, and is not made to load the model again for a smaller one", async () => {
  await askModel({ model: "sized:tiny", prompt: "Hello" });
  expect(await loadedWindow()).toBe(WINDOW);

  const { usage } = await askModel({ model: "ollama:tiny", prompt: textOf(17_000) });
  expect(usage.input).toBeGreaterThan(16_384);
  await askModel({ model: "ollama:tiny", prompt: "Hello" });
  expect(await loadedWindow()).toBe(TRAINED_WINDOW);
});
