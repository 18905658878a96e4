import { tool } from "ai";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { startModelServer } from "@/lib/testing/model-server";
import { assertWritten, callModel } from "./call-model";
import { readFinish } from "./finish-reason";

const server = await startModelServer();
afterAll(() => server.close());
afterEach(() => vi.unstubAllEnvs());

const tools = { double: tool({ inputSchema: z.object({ n: z.number() }), execute: vi.fn() }) };

test.each([
  ["max_tokens", true, false],
  ["MAX_TOKENS", true, false],
  ["model_length", true, false],
  ["context_window_exceeded", true, false],
  ["token_limit", true, false],
  ["eos_token", false, false],
  ["end_turn", false, false],
  ["abort", false, true],
])("a compatible server ends a reply with %s", (raw, truncated, unconfirmed) => {
  expect(readFinish({ finishReason: { unified: "other", raw } }, false)).toEqual({ truncated, unconfirmed });
});

describe.each(["anthropic", "openai", "google", "compatible"])("%s", (kind) => {
  const connection = { id: kind, kind, baseUrl: `${server.url}/${kind}/v1`, apiKey: "sk-secret" };
  const ask = (script, request = {}) => {
    server.script = typeof script === "function" ? script : () => script;
    const messages = [{ role: "user", content: "Hello" }];
    return callModel({ model: { connection, name: "small" }, system: "Be brief.", messages, ...request });
  };
  const failureOf = (script, request) =>
    ask(script, request).then(
      () => expect.unreachable(),
      (error) => error,
    );

  test("a reply that used every token allowed is cut off, whatever the server says", async () => {
    expect((await ask(["Half"], { maxOutput: 20 })).ending).toBe("truncated");
    expect((await ask(["Whole"], { maxOutput: 21 })).ending).toBe("complete");
  });

  test("streams text, and counts cached tokens apart", async () => {
    const [emit, spend] = [vi.fn(), vi.fn()];
    async function* script() {
      yield "Тест ";
      await vi.waitUntil(() => emit.mock.calls.length, { timeout: 30_000, interval: 5 });
      yield "✅";
    }
    expect(await ask(script, { emit, spend })).toMatchObject({
      text: "Тест ✅",
      ending: "complete",
      counted: 100,
    });
    expect(spend).toHaveBeenCalledExactlyOnceWith({ input: 60, cached: 40, output: 20 }, undefined);
    expect(emit.mock.calls.map(([{ text }]) => text)).toEqual(["Тест ", "✅"]);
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

  test("returns a tool call without executing it, and goes on from the stored message", async () => {
    const { message, toolCalls, ending } = await ask([{ tool: "double", input: { n: 21 } }], { tools });
    expect(ending).toBe("tool-calls");
    expect(toolCalls).toEqual([{ id: expect.any(String), name: "double", input: { n: 21 } }]);
    expect(tools.double.execute).not.toHaveBeenCalled();

    const output = { type: "text", value: "42" };
    const result = { type: "tool-result", toolCallId: toolCalls[0].id, toolName: "double", output };
    const messages = [{ role: "user", content: "Hello" }, message, { role: "tool", content: [result] }];
    const script = (call) => [`It is ${call.messages.at(-1).content}`];
    expect((await ask(script, { tools, messages })).text).toBe("It is 42");
  });

  test.each([
    [{ tool: "triple", input: {} }, /no tool that exists.*double/],
    [{ tool: "double", input: { n: "many" } }, /expected number/],
  ])("marks the call %j, which cannot be executed", async (step, problem) => {
    expect((await ask([step], { tools })).toolCalls).toMatchObject([
      { problem: expect.stringMatching(problem) },
    ]);
  });

  test("reports a tool call that was not allowed", async () => {
    const reply = await ask([{ tool: "double", input: { n: 1 } }], { tools, mayCallTools: false });
    expect(reply).toMatchObject({ ending: "tool-calls", counted: 100 });
  });

  test("an empty reply is no answer, and may be tried again", async () => {
    const reply = await ask([]);
    expect(() => assertWritten(reply, { connection })).toThrow(
      expect.objectContaining({ message: expect.stringMatching(/empty reply/), retry: {} }),
    );
  });

  test("marks a reply that the token limit cut off", async () => {
    expect(await ask(["Half", { fault: "truncate" }])).toMatchObject({ text: "Half", ending: "truncated" });
  });

  test.each([
    ["a 500", [{ status: 500 }], /answered 500/],
    ["a dropped stream", ["Half", { fault: "drop" }], /failed|ended before/],
    ["a stream that ends early", ["Half", { fault: "end" }], /failed|ended before/],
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
