import { tool } from "ai";
import { AwsV4Signer } from "aws4fetch";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { db } from "@/lib/core/db/client";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { startTokenServer } from "@/lib/testing/model-server/vertex";
import { useModelServer } from "@/lib/testing/runs";
import { askModel } from "./ask-model";
import { callModel } from "./call/call-model";
import { StallTimer } from "./call/stall-timer";
import { createProvider, listProviders, testProvider, updateProvider } from "./contracts";
import { requireModel } from "./find-providers";

useDatabase();
const server = useModelServer();
const api = restClient();

const accessKeys = { accessKeyId: "AKIAOURS", secretAccessKey: "our-secret-access-key" };
const CLAUDE = "us.anthropic.claude-sonnet-4-5-20250929-v1:0";
const PROJECT = "/vertex/v1/projects/research/locations/global";
let google;

const add = (id, kind, path, more) =>
  api.call(createProvider, { id, kind, baseUrl: server.url + path, ...more });
const addVertex = (id, keyFile) => add(id, "vertex", PROJECT, { serviceAccount: JSON.stringify(keyFile) });
const hello = async (model) => (await askModel({ model, prompt: "Hello" }), server.calls.at(-1));

beforeAll(async () => {
  google = await startTokenServer();
  for (const name of [
    ...["AZURE_API_KEY", "GOOGLE_VERTEX_API_KEY", "GOOGLE_APPLICATION_CREDENTIALS"],
    ...["AWS_BEARER_TOKEN_BEDROCK", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"],
  ])
    process.env[name] = "from-the-environment";
  await add("azure", "azure", "/azure/openai/v1", { apiKey: "azure-key" });
  await add("bedrock", "bedrock", "/bedrock", { region: "eu-west-1", apiKey: "bedrock-key" });
  await add("signed", "bedrock", "/bedrock", { region: "eu-west-1", accessKeys });
  await addVertex("vertex", google.keyFile);
});
afterAll(() => google.close());

test.each([
  ["azure:research", "/azure/openai/v1/responses", /^azure-key$/],
  ["bedrock:amazon.nova-pro-v1:0", "/bedrock/model/amazon.nova-pro-v1%3A0/converse-stream", /^bedrock-key$/],
  ["signed:amazon.nova-pro-v1:0", "/converse-stream", /^AWS4-HMAC-SHA256 Credential=AKIAOURS/],
  [`bedrock:${CLAUDE}`, "/invoke-with-response-stream", /^bedrock-key$/],
  [`signed:${CLAUDE}`, "/invoke-with-response-stream", /^AWS4-HMAC-SHA256 Credential=AKIAOURS/],
  [
    "vertex:gemini-2.5-pro",
    `${PROJECT}/publishers/google/models/gemini-2.5-pro:streamGenerateContent`,
    /^token-/,
  ],
  [
    "vertex:claude-sonnet-4-5",
    `${PROJECT}/publishers/anthropic/models/claude-sonnet-4-5:streamRawPredict`,
    /^token-/,
  ],
])(
  "%s thinks, calls a tool and answers from its result, with its own credentials",
  async (name, path, key) => {
    const tools = { look: tool({ inputSchema: z.object({ at: z.string() }) }) };
    const messages = [{ role: "user", content: "Hello" }];
    const events = [];
    const request = {
      model: await requireModel(name),
      system: "Be brief.",
      messages,
      tools,
      emit: (event) => events.push(event),
    };

    server.script = () => [{ reasoning: "Hmm." }, { tool: "look", input: { at: "prices" } }];
    const heard = vi.spyOn(StallTimer.prototype, "heardReply").mockClear();
    const { message, toolCalls } = await callModel(request);
    expect(heard, "its bytes count as a sign of life").toHaveBeenCalled();
    expect(new Set(heard.mock.contexts).size).toBe(1);
    expect(toolCalls).toMatchObject([{ name: "look", input: { at: "prices" } }]);
    expect(events).toContainEqual({ type: "reasoning", text: "Hmm." });

    const output = { type: "text", value: "They rose." };
    messages.push(message, {
      role: "tool",
      content: [{ type: "tool-result", toolCallId: toolCalls[0].id, toolName: "look", output }],
    });
    server.script = (call) => [call.system, " ", call.messages.at(-1).content];
    const spend = vi.fn();
    expect(await callModel({ ...request, mayCallTools: false, spend })).toMatchObject({
      text: "Be brief. They rose.",
      ending: "complete",
    });
    expect(spend).toHaveBeenCalledWith({ input: 60, cached: 40, output: 20 }, undefined);

    const { raw, apiKey } = server.calls.at(-1);
    expect(raw.url).toContain(path);
    expect(apiKey).toMatch(key);
    expect(JSON.stringify(raw.headers)).not.toContain("from-the-environment");
    if (name.startsWith("azure")) expect(raw.body.store).toBe(false);
    if (!name.includes("claude")) return;
    expect(raw.body.cache_control).toBeUndefined();
    expect(raw.body.messages.at(-1).content.at(-1).cache_control).toEqual({ type: "ephemeral" });
  },
);

test("a call to Bedrock is signed for its region, over what is sent", async () => {
  const { url, headers, body } = (await hello("signed:amazon.nova-pro-v1:0")).raw;
  const signer = new AwsV4Signer({
    ...accessKeys,
    url: server.url + url,
    body: JSON.stringify(body),
    datetime: headers["x-amz-date"],
    region: "eu-west-1",
    service: "bedrock",
  });
  expect(headers.authorization).toBe(await signer.authHeader());
});

test("Vertex's token is used again within its hour, and then renewed", async () => {
  const first = (await hello("vertex:gemini-2.5-pro")).apiKey;
  expect((await hello("vertex:claude-sonnet-4-5")).apiKey).toBe(first);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 56 * 60_000 });
  onTestFinished(() => vi.useRealTimers());
  expect((await hello("vertex:gemini-2.5-pro")).apiKey).not.toBe(first);
});

test("a service account that Google refuses fails for good, in Google's words", async () => {
  await addVertex("gone", { ...google.keyFile, client_email: "gone@project.test" });
  await expect(hello("gone:gemini-2.5-pro")).rejects.toMatchObject({
    message: expect.stringMatching(/no token for the service account of gone.*"iss"/),
    retry: undefined,
  });
  expect(server.calls).toEqual([]);
});

test.each([
  ["azure", ["large", "small"]],
  ["bedrock", ["large", "small"]],
  ["signed", ["large", "small"]],
  ["vertex", ["gemini-large", "gemini-small"]],
])("%s lists its models", async (id, names) => {
  expect(await api.call(testProvider, { id })).toMatchObject({
    problem: null,
    items: names.map((name) => ({ name })),
  });
});

test("a deployment has the price of the model behind it", async () => {
  expect((await askModel({ model: "azure:small", prompt: "Hello" })).cost).toBe(
    (60 * 2 + 40 * 0.5 + 20 * 8) / 1e6,
  );
});

test("credentials are stored sealed, shown nowhere, and never follow a provider to another address", async () => {
  const everything = [
    await db().provider.findMany(),
    await db().activity.findMany(),
    await api.call(listProviders, {}),
  ];
  expect(JSON.stringify(everything)).not.toMatch(
    /azure-key|bedrock-key|AKIAOURS|our-secret|PRIVATE KEY|@project/,
  );

  await add("moved", "bedrock", "/bedrock", { region: "eu-west-1", accessKeys });
  expect(await api.call(updateProvider, { id: "moved", region: "us-east-1" })).toMatchObject({ key: "set" });
  expect((await hello("moved:small")).apiKey).toContain("/us-east-1/bedrock/");
  await api.call(updateProvider, { id: "moved", baseUrl: `${server.url}/bedrock/elsewhere` });
  await expect(hello("moved:small")).rejects.toThrow("moved has no credentials");
});

test.each([
  ["bedrock", { apiKey: "key" }, /region: Bedrock needs one/],
  ["bedrock", { region: "us-east-1", apiKey: "key", accessKeys }, /not both/],
  ["bedrock", { region: "us-east-1", accessKeys: { ...accessKeys, accessKeyId: "ASIA1" } }, /temporary/],
  ["azure", { accessKeys }, /only Bedrock/],
  ["vertex", { apiKey: "key" }, /key file instead/],
  [
    "vertex",
    { serviceAccount: "our-secret" },
    /^serviceAccount: must be the whole JSON key file of a service account.$/,
  ],
  ["vertex", { serviceAccount: '{"type":"external_account"}' }, /key file of a service account/],
])("refuses %s with %j", async (kind, more, reason) => {
  await expect(add("refused", kind, "/", more)).rejects.toThrow(reason);
});
