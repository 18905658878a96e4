import fs from "node:fs";
import { expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { OLLAMA_LIMIT } from "@/lib/testing/model-server/ollama";
import { useModelServer } from "@/lib/testing/runs";
import { askModel } from "./ask-model";
import { createProvider, saveModelProfile, updateProvider } from "./contracts";
import { requireModel } from "./find-providers";

useDatabase();
const server = useModelServer();
const api = restClient();

const add = (id, kind = "ollama") =>
  api.call(createProvider, { id, kind, baseUrl: `${server.url}/ollama/v1` });
const windows = () => server.calls.map(({ raw }) => raw.body.options.num_ctx);
const TOO_LONG = { status: 400, message: "the input length exceeds the context length" };

test.each(["ollama", "compatible"])(
  "added as %s, it is called on its own API and told to cut nothing",
  async (kind) => {
    await add(`as-${kind}`, kind);
    server.script = () => [{ reasoning: "Hmm." }, "Hi."];
    expect(await askModel({ model: `as-${kind}:small`, prompt: "Hello" })).toMatchObject({
      text: "Hi.",
      usage: { input: 100, output: 20 },
    });
    expect(server.calls[0].raw).toMatchObject({
      url: "/ollama/api/chat",
      body: { truncate: false, shift: false, options: { num_ctx: 16_384 } },
    });
  },
);

test("a compatible provider that was Ollama stays so while it cannot be listed", async () => {
  await add("unlisted", "compatible");
  await requireModel("unlisted:small");
  await api.call(updateProvider, { id: "unlisted", apiKey: "wrong" });
  expect((await requireModel("unlisted:small")).connection.kind).toBe("ollama");
});

test("the window fits the job, does not shrink for the next, and ends at the model's limit", async () => {
  await add("growing");
  for (const tokens of [10, 20_000, 10, 60_000])
    await askModel({ model: "growing:large", prompt: "word".repeat(tokens) });
  expect(windows()).toEqual([16_384, 32_768, 32_768, OLLAMA_LIMIT]);
});

test("a refused prompt gets a larger window, and fails once there is none", async () => {
  await add("refusing");
  server.script = () => [TOO_LONG];
  await expect(askModel({ model: "refusing:small", prompt: "Hello" })).rejects.toMatchObject({
    message: expect.stringContaining("too long for small"),
    window: OLLAMA_LIMIT,
    retry: undefined,
  });
  expect(windows()).toEqual([16_384, 32_768, OLLAMA_LIMIT]);
});

test("an owner's window is the only one asked for", async () => {
  await add("sized");
  await api.call(saveModelProfile, { id: "sized", name: "small", contextWindow: 6000 });
  server.script = () => [TOO_LONG];
  await expect(askModel({ model: "sized:small", prompt: "Hello" })).rejects.toThrow(/6,000 tokens.*Settings/);
  expect(windows()).toEqual([6000]);
});

test("a reply that fills the window is cut off, and one that breaks off is no reply", async () => {
  await add("ending");
  server.script = () => ["Half", { fault: "truncate" }];
  expect(await askModel({ model: "ending:small", prompt: "Hello" })).toMatchObject({ truncated: true });
  server.script = () => ["Half", { fault: "end" }];
  await expect(askModel({ model: "ending:small", prompt: "Hello" })).rejects.toMatchObject({ retry: {} });
});

test("the upgrade moves a stored Ollama to its own API, with its key, and leaves other servers alone", async () => {
  const stored = (id, baseUrl) => ({ id, kind: "compatible", baseUrl, sealedKey: "sealed" });
  const data = [stored("old-1", "http://127.0.0.1:11434/v1"), stored("old-2", "http://127.0.0.1:1234/v1")];
  await db().provider.createMany({ data });
  const name = fs.readdirSync("prisma/migrations").find((name) => name.includes("own_api_for_ollama"));
  await db().$executeRawUnsafe(fs.readFileSync(`prisma/migrations/${name}/migration.sql`, "utf8"));
  expect(
    await db().provider.findMany({ where: { id: { startsWith: "old-" } }, orderBy: { id: "asc" } }),
  ).toMatchObject([{ kind: "ollama", baseUrl: "http://127.0.0.1:11434", sealedKey: "sealed" }, data[1]]);
});
