import { tool } from "ai";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { startModelServer } from "@/lib/testing/model-server";
import { readFinish } from "./finish-reason";
import { publishedProfile } from "./published-profile";
import { streamReply } from "./stream-reply";
import { costOf } from "./types";

const server = await startModelServer();
afterAll(() => server.close());
afterEach(() => vi.unstubAllEnvs());

test.each([
  ["max_tokens", true, false],
  ["MAX_TOKENS", true, false],
  ["model_length", true, false],
  ["context_window_exceeded", true, false],
  ["token_limit", true, false],
  ["eos_token", false, false],
  ["end_turn", false, false],
  ["abort", false, true],
])("a compatible server ends a reply with %s", (rawFinishReason, truncated, unconfirmed) => {
  expect(readFinish({ finishReason: "other", rawFinishReason }, false)).toEqual({ truncated, unconfirmed });
});

describe.each(["anthropic", "openai", "google", "compatible"])("%s", (kind) => {
  const connection = { id: kind, kind, baseUrl: `${server.url}/${kind}/v1`, apiKey: "sk-secret" };
  const ask = (script, request = {}) => {
    server.script = typeof script === "function" ? script : () => script;
    const messages = [{ role: "user", content: "Hello" }];
    return streamReply({ model: { connection, name: "small" }, system: "Be brief.", messages, ...request });
  };
  const failureOf = (script, request) =>
    ask(script, request).then(
      () => expect.unreachable(),
      (error) => error,
    );

  test("a reply that used every token allowed is cut off, whatever the server says", async () => {
    expect((await ask(["Half"], { maxOutput: 20 })).truncated).toBe(true);
    expect((await ask(["Whole"], { maxOutput: 21 })).truncated).toBe(false);
  });

  test("streams text, and counts cached tokens apart", async () => {
    const [emit, afterCall] = [vi.fn(), vi.fn(async () => {})];
    expect(await ask(["Тест ", "✅"], { emit, afterCall })).toMatchObject({
      text: "Тест ✅",
      truncated: false,
    });
    expect(emit.mock.calls.map(([{ text }]) => text)).toEqual(["Тест ", "✅"]);
    expect(afterCall.mock.calls).toEqual([[{ input: 60, cached: 40, output: 20 }]]);
    expect(server.calls.at(-1)).toMatchObject({
      model: "small",
      system: "Be brief.",
      last: "Hello",
      apiKey: "sk-secret",
    });
  });

  test("shows reasoning, and keeps it out of the reply", async () => {
    const emit = vi.fn();
    expect((await ask([{ reasoning: "Hm." }, "Yes"], { emit })).text).toBe("Yes");
    expect(emit.mock.calls).toEqual([
      [{ type: "reasoning", text: "Hm." }],
      [{ type: "output", text: "Yes" }],
    ]);
  });

  test("calls a tool and goes on with its result", async () => {
    const emit = vi.fn();
    const tools = {
      double: tool({ inputSchema: z.object({ n: z.number() }), execute: ({ n }) => `${n * 2}` }),
    };
    const script = ({ messages }) =>
      messages.at(-1).role === "tool"
        ? [`It is ${messages.at(-1).content}`]
        : [{ tool: "double", input: { n: 21 } }];
    expect((await ask(script, { tools, steps: 3, emit })).text).toBe("It is 42");
    expect(emit.mock.calls.map(([{ type }]) => type)).toEqual(["tool.called", "tool.returned", "output"]);
  });

  test("makes a refused call again without repeating the tool steps, and tells the last step to answer", async () => {
    const execute = vi.fn(() => "Seen");
    const replies = [[{ tool: "look", input: {} }], [{ status: 429, retryAfter: 0 }], ["Done"]];
    const tools = { look: tool({ inputSchema: z.object({}), execute }) };
    expect((await ask(() => replies.shift(), { tools, steps: 2 })).text).toBe("Done");
    expect(execute).toHaveBeenCalledOnce();
    expect(server.calls.at(-1).all).toContain("no more tools");
  });

  test("marks a reply that the token limit cut off", async () => {
    expect(await ask(["Half", { fault: "truncate" }])).toMatchObject({ text: "Half", truncated: true });
  });

  test.each([
    ["a 500", [{ status: 500 }], /answered 500/],
    ["a dropped stream", ["Half", { fault: "drop" }], /failed|ended before/],
    ["a stream that ends early", ["Half", { fault: "end" }], /failed|ended before/],
    ["an empty reply", [], /empty reply/],
  ])("may try again after %s", async (_, steps, message) => {
    expect(await failureOf(steps)).toMatchObject({ message: expect.stringMatching(message), retry: {} });
  });

  test("gives up on a stalled stream, and hangs up", async () => {
    vi.stubEnv("SWARMBOARD_STALL_SECONDS", "0.1");
    expect(await failureOf(["Half", { fault: "stall" }])).toMatchObject({
      message: expect.stringMatching(/sent nothing/),
      retry: {},
    });
    await server.calls.at(-1).closed;
  });

  test("passes on the wait that a 429 asks for", async () => {
    expect((await failureOf([{ status: 429, retryAfter: 7 }])).retry).toEqual({ afterMs: 7000, busy: true });
  });

  test.each([
    [{ status: 401, message: "Bad key sk-secret" }, /Check the API key.*Bad key \[key\]/],
    [{ status: 404 }, /has a model "small"/],
    [{ status: 400, message: "prompt is too long" }, /does not fit/],
    [{ status: 429, retryAfter: 7200 }, /Try again in 120 minutes/],
  ])("fails at once on %j, saying what to do", async (refusal, message) => {
    const failure = await failureOf([refusal]);
    expect(failure.message).toMatch(message);
    expect(failure.retry).toBeUndefined();
  });
});

test("a known model has a price, and its cached tokens cost less", async () => {
  const profile = await publishedProfile("openai", "gpt-4o");
  expect(profile).toMatchObject({ inputPrice: 2.5, cachedPrice: 1.25, outputPrice: 10 });
  expect(costOf({ input: 1e6, cached: 2e6, output: 1e5 }, profile)).toBe(6);
  expect(
    costOf({ input: 1, cached: 0, output: 0 }, await publishedProfile("openai", "no-such-model")),
  ).toBeNull();
});
