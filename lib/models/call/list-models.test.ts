import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "@/lib/testing/model-server";
import { serve } from "@/lib/testing/serve";
import { listModels } from "./list-models";

/** Lists the models of a server that has these answers by path. One with a `status` is a refusal. */
async function listedBy(kind, answers) {
  const { host } = await serve((request, response) => {
    const answer = answers[request.url.split("?")[0]] ?? { status: 404 };
    response.writeHead(answer.status ?? 200).end(JSON.stringify(answer));
  });
  const baseUrl = `http://${host}/v1`;
  return (await listModels({ id: "ours", kind, baseUrl, apiKey: "key" })).models;
}

test.each(["anthropic", "openai", "google", "compatible"])(
  "%s lists its models for the right key",
  async (kind) => {
    const server = await startModelServer();
    onTestFinished(server.close);
    const connection = { id: kind, kind, baseUrl: `${server.url}/${kind}/v1`, apiKey: "right" };
    expect((await listModels(connection)).models.map(({ name }) => name)).toEqual(["small", "large"]);
    await expect(listModels({ ...connection, apiKey: "wrong" })).rejects.toThrow(/Check the API key/);
  },
);

const one = (fields) => ({ "/v1/models": { data: [{ id: "model", ...fields }] } });

test.each([
  ["llama.cpp", "compatible", one({ meta: { n_ctx: 4096, n_ctx_train: 131_072 } }), 4096, null],
  ["vLLM", "compatible", one({ max_model_len: 8192 }), 8192, null],
  ["Groq", "compatible", one({ context_window: 8192 }), 8192, null],
  ["Mistral", "compatible", one({ max_context_length: 8192, max_tokens: 8192 }), 8192, null],
  [
    "OpenRouter",
    "compatible",
    one({ context_length: 9000, top_provider: { max_completion_tokens: 900 } }),
    9000,
    900,
  ],
  ["Anthropic", "anthropic", one({ max_input_tokens: 200_000, max_tokens: 64_000 }), 200_000, 64_000],
  [
    "Google",
    "google",
    { "/v1/models": { models: [{ name: "models/model", inputTokenLimit: 9000, outputTokenLimit: 900 }] } },
    9000,
    900,
  ],
  [
    "LM Studio",
    "compatible",
    {
      ...one({ owned_by: "organization_owner" }),
      "/api/v0/models": { data: [{ id: "model", max_context_length: 131_072, loaded_context_length: 4096 }] },
    },
    4096,
    null,
  ],
  [
    "a server that lists nonsense",
    "compatible",
    one({ context_length: -1, meta: "big", pricing: 3 }),
    null,
    null,
  ],
])("reads the limits of %s", async (_, kind, answers, contextWindow, maxOutput) => {
  const [model] = await listedBy(kind, answers);
  expect([model.name, model.contextWindow ?? null, model.maxOutput ?? null]).toEqual([
    "model",
    contextWindow,
    maxOutput,
  ]);
});

test("reads OpenRouter's prices, for cache writes and long prompts too", async () => {
  const overrides = [{ min_prompt_tokens: 200_000, prompt: "0.000006" }, { prompt: "0" }];
  const pricing = { prompt: "0.000003", completion: "0.000015", input_cache_write: "0.00000375", overrides };
  expect((await listedBy("compatible", one({ pricing })))[0].prices).toMatchObject({
    inputPrice: 3,
    cacheWritePrice: 3.75,
    tiers: [{ above: 200_000, inputPrice: 6, outputPrice: 15 }],
  });
});

test("a server whose models have tags is not taken for Ollama", async () => {
  expect(await listedBy("compatible", one({ id: "model:free" }))).toMatchObject([{ name: "model:free" }]);
});

test("Azure without a list of deployments is still tested", async () => {
  expect(await listedBy("azure", one({}))).toEqual([]);
  await expect(listedBy("azure", { "/v1/models": { status: 401 } })).rejects.toThrow("Settings → Models");
});

test("Bedrock may allow calls but no list, which is not the same as a wrong key", async () => {
  const refusing = (message) => {
    const answer = { status: 403, message };
    return listedBy("bedrock", { "/v1/inference-profiles": answer, "/v1/foundation-models": answer });
  };
  expect(await refusing("User: ours is not authorized to perform: bedrock:ListFoundationModels")).toEqual([]);
  await expect(refusing("Authentication failed")).rejects.toThrow("Authentication failed");
});
