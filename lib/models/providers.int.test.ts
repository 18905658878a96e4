import { expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/core/db/client";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { useModelServer } from "@/lib/testing/runs";
import { askModel } from "./ask-model";
import {
  createProvider,
  deleteProvider,
  listProviders,
  saveModelProfile,
  testProvider,
  updateProvider,
} from "./contracts";

useDatabase();
const model = useModelServer();

const api = restClient();
const add = (id, more = {}) =>
  api.call(createProvider, {
    id,
    kind: "compatible",
    baseUrl: `${model.url}/compatible/v1/chat/completions/`,
    apiKey: " sk-ours\n",
    ...more,
  });
const keySentTo = async (id) => (
  await askModel({ model: `${id}:small`, prompt: "Hello" }),
  model.calls.at(-1).apiKey
);

test("a key is sent to its provider, shown nowhere, and cleared when the address changes", async () => {
  await add("ours");
  expect(await keySentTo("ours")).toBe("sk-ours");
  const everything = [
    await db().provider.findMany(),
    await db().activity.findMany(),
    await api.call(listProviders, {}),
  ];
  expect(JSON.stringify(everything)).not.toMatch(/sk-ours|test-key/);

  expect(await api.call(updateProvider, { id: "ours", baseUrl: `${model.url}/compatible/v1` })).toMatchObject(
    { key: "set" },
  );
  expect(await api.call(updateProvider, { id: "ours", baseUrl: `${model.url}/compatible/v2` })).toMatchObject(
    { key: "none" },
  );
  expect(await keySentTo("ours")).toBeUndefined();

  await api.call(deleteProvider, { id: "ours" });
  await expect(keySentTo("ours")).rejects.toThrow(/no provider "ours"/);
});

test("a provider without a key is never sent the environment's", async () => {
  await add("proxy", { kind: "anthropic", baseUrl: `${model.url}/anthropic/v1`, apiKey: "" });
  expect(await keySentTo("proxy")).toBeFalsy();
});

test("the test of a connection lists the models, or says what is wrong", async () => {
  await add("tested", { apiKey: "wrong" });
  expect(await api.call(testProvider, { id: "tested" })).toEqual({
    items: [],
    problem: expect.stringContaining("API key"),
  });
  await api.call(updateProvider, { id: "tested", apiKey: "right" });
  await api.call(saveModelProfile, {
    id: "tested",
    name: "small",
    inputPrice: 10,
    cachedPrice: 1,
    outputPrice: 50,
  });
  expect((await api.call(testProvider, { id: "tested" })).items).toMatchObject([
    { name: "large", own: { inputPrice: null } },
    { name: "small", own: { inputPrice: 10 } },
  ]);
  expect((await askModel({ model: "tested:small", prompt: "Hello" })).cost).toBe(
    (60 * 10 + 40 + 20 * 50) / 1e6,
  );
});

test("an output limit is sent, but never one that the prompt leaves no room for", async () => {
  await add("limited");
  const limitSent = async (maxOutput, prompt) => {
    await api.call(saveModelProfile, { id: "limited", name: "small", contextWindow: 100_000, maxOutput });
    await askModel({ model: "limited:small", prompt });
    return model.calls.at(-1).raw.body.max_tokens;
  };
  expect(await limitSent(20_000, "Hello")).toBe(20_000);
  expect(await limitSent(100_000, "word".repeat(40_000))).toSatisfy(
    (limit) => limit > 30_000 && limit < 60_000,
  );
});

test("a key stored under another encryption key is asked for again", async () => {
  await add("restored");
  vi.stubEnv("SWARMBOARD_SECRET", "another-secret-for-tests-0123456789");
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await api.call(testProvider, { id: "restored" })).problem).toMatch(/enter it again/);
});

test.each([
  ["openai", {}, /already/],
  ["hand", {}, /another way to run/],
  ["My Models", {}, /lower-case/],
  ["bare", { baseUrl: "models.test:11434" }, /must start with http/],
  ["secret", { baseUrl: "http://me:secret@models.test/v1" }, /no user name/],
  ["pasted", { apiKey: "sk-abc…xyz" }, /copy it again/],
])("refuses the provider %s %j", async (id, more, reason) => {
  await expect(add(id, more)).rejects.toThrow(reason);
});
