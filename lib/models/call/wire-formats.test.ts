import { json } from "node:stream/consumers";
import { tool } from "ai";
import { afterEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { serve } from "@/lib/testing/serve";
import { callModel } from "./call-model";
import { ContextTooLong, LimitReached } from "./model-error";
import { refusals } from "./refusals";
import { StallTimer } from "./stall-timer";
import { setImmediate } from "node:timers/promises";
import { serveLoopback } from "@/lib/testing/loopback";
import { modelFetch } from "./model-fetch";

/** Gives a list of events, or a refusal. */
let answer;
let bodies = [];
/** What the last call said that it had used. */
let spent;
const { host } = await serve(async (request, response) => {
  const body = await json(request);
  bodies.push(body);
  const reply = answer(body);
  if (reply.status) return response.writeHead(reply.status).end(JSON.stringify(reply.body));
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(reply.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
});
afterEach(() => {
  vi.useRealTimers();
  refusals.clear();
});

const tools = { look: tool({ inputSchema: z.object({}) }) };
const TASK = { role: "user", content: "Hello" };

function ask(model, reply, request = {}) {
  const [kind, name] = model.split(":");
  answer = typeof reply === "function" ? reply : () => reply;
  bodies = [];
  spent = undefined;
  const spend = (usage, cost) => (spent = { usage, cost });
  const connection = { id: kind, kind, baseUrl: `http://${host}`, apiKey: "sk-1" };
  return callModel({ model: { connection, name }, messages: [TASK], spend, ...request });
}
const failureOf = (...call) => ask(...call).then(expect.unreachable, (error) => error);
const refusal = (status, message, more = {}) => ({ status, body: { error: { message, ...more } } });

/** Makes a call that asks for a tool, and then the next one. Returns the last request. */
async function afterToolStep(model, first, second) {
  const { message, toolCalls } = await ask(model, first, { tools });
  const output = { type: "text", value: "Seen" };
  const content = toolCalls.map(({ id, name }) => ({
    type: "tool-result",
    toolCallId: id,
    toolName: name,
    output,
  }));
  const messages = JSON.parse(JSON.stringify([TASK, message, { role: "tool", content }]));
  expect((await ask(model, second, { tools, messages })).text).toBe("Done");
  return bodies.at(-1);
}

const chat = (delta, finish_reason = null, usage = undefined) => ({
  choices: [{ delta, finish_reason }],
  usage,
});
const CALL = { index: 0, id: "a", type: "function", function: { name: "look", arguments: "{}" } };
const chatCall = (call = CALL) => chat({ tool_calls: [call] }, "tool_calls");

const CLAUDE_USAGE = { input_tokens: 5, cache_creation_input_tokens: 900, cache_read_input_tokens: 70 };
const CLAUDE_START = { type: "message_start", message: { usage: CLAUDE_USAGE } };
const block = (index, content_block, ...deltas) => [
  { type: "content_block_start", index, content_block },
  ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
  { type: "content_block_stop", index },
];
const claude = (blocks, delta) => [
  CLAUDE_START,
  ...blocks.flat(),
  { type: "message_delta", delta, usage: { output_tokens: 9 } },
  { type: "message_stop" },
];
const claudeText = (text) => block(0, { type: "text", text: "" }, { type: "text_delta", text });

const gemini = (parts, finishReason = "STOP", more = {}) => ({
  candidates: [{ content: { role: "model", parts }, finishReason, ...more }],
  usageMetadata: { promptTokenCount: 50, candidatesTokenCount: 2, thoughtsTokenCount: 30 },
});

const item = (output_index, item, ...between) => [
  { type: "response.output_item.added", output_index, item },
  ...between,
  { type: "response.output_item.done", output_index, item: { ...item, status: "completed" } },
];
const openai = (...items) => [
  ...items.flat(),
  { type: "response.completed", response: { usage: { input_tokens: 5, output_tokens: 2 } } },
];
const openaiText = (delta, kind = "output_text") =>
  item(
    0,
    { type: "message", id: "m" },
    { type: `response.${kind}.delta`, item_id: "m", output_index: 0, content_index: 0, delta },
  );

const DONE = {
  compatible: [chat({ content: "Done" }, "stop")],
  anthropic: claude([claudeText("Done")], { stop_reason: "end_turn" }),
  google: [gemini([{ text: "Done" }])],
  openai: openai(openaiText("Done")),
};
const doneBy = (model) => DONE[model.split(":")[0]];

describe("silence", () => {
  const STALL_MS = 240_000;

  /** A call that hears of its server's bytes when the test says so. */
  function watched(baseUrl, signal = new AbortController().signal) {
    const stalled = vi.fn();
    const timer = new StallTimer({ id: "local", baseUrl }, signal, stalled);
    return { stalled, hear: () => timer.heardReply(), end: () => timer.end() };
  }

  test.each(Object.keys(DONE))("the bytes of %s reach its call's timer", async (kind) => {
    const heard = vi.spyOn(StallTimer.prototype, "heardReply").mockClear();
    await ask(`${kind}:small`, DONE[kind]);
    expect(new Set(heard.mock.contexts).size).toBe(1);
  });

  test.each(['event: ping\ndata: {"type":"ping"}\n\n', ": PROCESSING\n\n"])(
    "%j is a sign of life",
    async (bytes) => {
      let reply;
      const server = await serveLoopback((_, response) => (reply = response).flushHeaders());
      const hangUp = new AbortController();
      vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
      const call = watched("https://vendor.test", hangUp.signal);
      await modelFetch(server.url, { signal: hangUp.signal });
      const heard = vi.spyOn(StallTimer.prototype, "heardReply").mockClear();
      for (let times = 1; times <= 3; times++) {
        vi.advanceTimersByTime(STALL_MS - 1);
        reply.write(bytes);
        while (heard.mock.calls.length < times) await setImmediate();
      }
      hangUp.abort();
      await server.close();
      expect(call.stalled).not.toHaveBeenCalled();
      vi.advanceTimersByTime(STALL_MS);
      expect(call.stalled).toHaveBeenCalledOnce();
    },
  );

  test.each([
    ["http://local.test", 0],
    ["https://vendor.test", 1],
  ])("of three calls to %s, only one that may be queued lives on another's bytes", (address, stalls) => {
    vi.useFakeTimers();
    const [working, queued, brokenOff] = [watched(address), watched(address), watched(address)];
    brokenOff.hear();
    for (let times = 0; times < 3; times++) {
      vi.advanceTimersByTime(STALL_MS - 1);
      working.hear();
    }
    expect(queued.stalled).toHaveBeenCalledTimes(stalls);
    expect(brokenOff.stalled).toHaveBeenCalledOnce();
    working.end();
    vi.advanceTimersByTime(STALL_MS);
    expect(queued.stalled).toHaveBeenCalledOnce();
  });
});

describe("reasoning summaries", () => {
  const askedIn = (body) => body.thinking ?? body.reasoning ?? body.generationConfig?.thinkingConfig;
  const summarized = { type: "adaptive", display: "summarized" };

  test.each([
    ["anthropic:claude-sonnet-5", summarized],
    [
      "anthropic:claude-opus-5-5",
      { ...summarized, block_binding: { prefix_mismatch_behavior: "drop_block" } },
    ],
    ["anthropic:claude-sonnet-4-5-20250929", undefined],
    ["anthropic:claude-3-5-haiku-latest", undefined],
    ["anthropic:glm-5", undefined],
    ["openai:gpt-5", { summary: "auto" }],
    ["openai:gpt-4o", undefined],
    ["google:gemini-2.5-flash", { includeThoughts: true }],
    ["google:gemini-2.0-flash", undefined],
    ["google:gemma-3-27b-it", undefined],
    ["compatible:gpt-5", undefined],
  ])("%s is asked for %j", async (model, asked) => {
    await ask(model, doneBy(model));
    expect(bodies.map(askedIn)).toEqual([asked]);
  });

  test.each([
    ["openai:gpt-5", "Your organization must be verified to generate reasoning summaries."],
    ["google:gemini-3-image", "Thinking is not enabled for this model."],
    ["anthropic:claude-opus-5-5", "adaptive thinking is not supported on this model"],
  ])("%s answers without them after: %s", async (model, message) => {
    const reply = (body) => (askedIn(body) ? refusal(400, message) : doneBy(model));
    expect((await ask(model, reply)).text).toBe("Done");
    await ask(model, reply);
    expect(bodies).toHaveLength(1);
  });

  test("a refusal of something else is not sent again", async () => {
    expect((await failureOf("openai:gpt-5", refusal(400, "Invalid schema."))).message).toMatch(
      /Invalid schema/,
    );
    expect(bodies).toHaveLength(1);
  });
});

describe("reasoning between tool steps", () => {
  const sentBack = async (first, second = DONE.compatible) => {
    const { role, content, tool_calls, ...fields } = (await afterToolStep("compatible:m", first, second))
      .messages[1];
    return fields;
  };

  test.each(["reasoning", "reasoning_content"])(
    "a server that sends %s gets that back, and no other",
    async (field) => {
      const first = [chat({ [field]: "Let me " }), chat({ [field]: "look." }), chatCall()];
      expect(await sentBack(first)).toEqual({ [field]: "Let me look." });
    },
  );

  test("a server that refuses its own field is asked without it", async () => {
    const unsupported = refusal(400, "messages.1: property 'reasoning_content' is unsupported");
    const second = ({ messages }) => (messages[1].reasoning_content ? unsupported : DONE.compatible);
    expect(await sentBack([chat({ reasoning_content: "Hm." }), chatCall()], second)).toEqual({});
  });

  test("a refusal of one conversation's reasoning is not held against the next", async () => {
    const first = [chat({ reasoning: "Hm." }), chatCall()];
    const stale = refusal(400, "The thinking block is bound to a different conversation.");
    expect(
      await sentBack(first, ({ messages }) => (messages[1].reasoning ? stale : DONE.compatible)),
    ).toEqual({});
    expect(await sentBack(first)).toEqual({ reasoning: "Hm." });
  });

  test.each([
    [
      "The `reasoning_content` in the thinking mode must be passed back to the API.",
      (said) => said.reasoning_content,
    ],
    [
      "thinking is enabled but reasoning_content is missing in assistant tool call message",
      (said) => said.reasoning_content,
    ],
    [
      "Function call is missing a thought_signature in functionCall parts.",
      (said) =>
        said.tool_calls[0].extra_content?.google.thought_signature === "skip_thought_signature_validator",
    ],
  ])("a step without any, such as another model's, passes after: %s", async (message, passes) => {
    const second = ({ messages }) => (passes(messages[1]) ? DONE.compatible : refusal(400, message));
    await afterToolStep("compatible:m", [chatCall()], second);
    expect(bodies).toHaveLength(2);
  });

  test("OpenRouter gets its details back, each signed block in one piece", async () => {
    const text = { type: "reasoning.text", format: "anthropic-claude-v1", index: 0 };
    const sealed = ["one", "two"].map((data) => ({ type: "reasoning.encrypted", data, index: 0 }));
    const pieces = [
      { ...text, text: "Let me ", signature: "" },
      { ...text, text: "look." },
      { ...text, signature: "signed" },
      ...sealed,
    ];
    const first = pieces.map((piece) => chat({ reasoning: piece.text, reasoning_details: [piece] }));
    expect(await sentBack([...first, chatCall()])).toEqual({
      reasoning_details: [{ ...text, text: "Let me look.", signature: "signed" }, ...sealed],
    });
  });

  test("Google's compatible endpoint gets its signature back", async () => {
    const signed = { ...CALL, extra_content: { google: { thought_signature: "signed" } } };
    const { messages } = await afterToolStep("compatible:gemini-3-pro", [chatCall(signed)], DONE.compatible);
    expect(messages[1].tool_calls[0].extra_content).toEqual(signed.extra_content);
  });

  test.each(["Hm.", ""])("Claude gets its signed thinking %j back", async (thinking) => {
    const deltas = [
      ...(thinking ? [{ type: "thinking_delta", thinking }] : []),
      { type: "signature_delta", signature: "signed" },
    ];
    const blocks = [
      block(0, { type: "thinking", thinking: "" }, ...deltas),
      block(1, { type: "redacted_thinking", data: "sealed" }),
      block(2, { type: "tool_use", id: "a", name: "look", input: {} }),
    ];
    const first = claude(blocks, { stop_reason: "tool_use" });
    expect(
      (await afterToolStep("anthropic:claude-opus-5-5", first, DONE.anthropic)).messages[1].content,
    ).toEqual([
      { type: "thinking", thinking, signature: "signed" },
      { type: "redacted_thinking", data: "sealed" },
      { type: "tool_use", id: "a", name: "look", input: {} },
    ]);
  });

  test("OpenAI stores nothing, and gets its encrypted reasoning back", async () => {
    const first = openai(
      item(0, { type: "reasoning", id: "r", encrypted_content: "sealed" }),
      item(1, { type: "function_call", id: "f", call_id: "a", name: "look", arguments: "{}" }),
    );
    const body = await afterToolStep("openai:gpt-5", first, DONE.openai);
    expect(body).toMatchObject({ store: false, include: ["reasoning.encrypted_content"] });
    expect(body.input[1]).toMatchObject({ type: "reasoning", encrypted_content: "sealed" });
  });

  test("Gemini gets its signature back", async () => {
    const first = [gemini([{ functionCall: { name: "look", args: {} }, thoughtSignature: "signed" }])];
    const { contents } = await afterToolStep("google:gemini-3-pro", first, DONE.google);
    expect(contents[1].parts).toMatchObject([{ thoughtSignature: "signed" }]);
  });
});

describe("caching", () => {
  test.each([
    ["anthropic:claude-opus-5", { tools }, { type: "ephemeral" }],
    ["anthropic:claude-opus-5", {}, undefined],
    ["compatible:anthropic/claude-opus-5", { tools }, { type: "ephemeral" }],
    ["compatible:qwen3", { tools }, undefined],
  ])("%s is asked to cache only a tool loop of Claude's (%#)", async (model, request, asked) => {
    await ask(model, doneBy(model), request);
    expect(bodies.map((body) => body.cache_control)).toEqual([asked]);
  });

  test("a gateway that refuses the mark is asked without it", async () => {
    const reply = (body) =>
      body.cache_control ? refusal(400, "Unknown field cache_control") : DONE.compatible;
    expect((await ask("compatible:claude-opus-5", reply, { tools })).text).toBe("Done");
  });

  test("Claude's reads and writes are counted apart", async () => {
    await ask("anthropic:claude-opus-5", DONE.anthropic);
    expect(spent.usage).toEqual({ input: 905, cacheWrites: 900, cached: 70, output: 9 });
  });

  test.each([5, 975])("and so they are behind a gateway whose prompt_tokens is %i", async (prompt_tokens) => {
    const usage = { ...CLAUDE_USAGE, prompt_tokens, completion_tokens: 9 };
    expect((await ask("compatible:m", [...DONE.compatible, { usage }])).counted).toBe(975);
    expect(spent.usage).toEqual({ input: 905, cacheWrites: 900, cached: 70, output: 9 });
  });

  test.each([
    [{ cost: 0.25, cost_details: { upstream_inference_cost: 0.25 } }, 0.25],
    [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, 5.25],
    [{ cost: 0.25, is_byok: true }, undefined],
    [{ cost: { total: 1 } }, undefined],
  ])("OpenRouter's %j is a cost of %s", async (price, cost) => {
    const prompt_tokens_details = { cached_tokens: 70, cache_write_tokens: 900 };
    const usage = { prompt_tokens: 975, completion_tokens: 9, prompt_tokens_details, ...price };
    await ask("compatible:m", [...DONE.compatible, { usage }]);
    expect(spent.usage).toEqual({ input: 905, cacheWrites: 900, cached: 70, output: 9 });
    expect(spent.cost).toBe(cost);
  });
});

describe("failures", () => {
  const OVERLOAD = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
  const half = chat({ content: "Half" });
  const openaiError = (message) => ({
    type: "error",
    sequence_number: 1,
    error: { type: "tokens", code: "rate_limit_exceeded", message },
  });
  const TOO_LARGE = "Request too large for gpt-5 on tokens per min (TPM): Limit 30000, Requested 45000.";

  test.each([
    ["anthropic:m", { status: 529, body: OVERLOAD }],
    ["anthropic:m", [OVERLOAD]],
    ["anthropic:m", [CLAUDE_START, ...claudeText("Half"), OVERLOAD]],
    ["openai:m", [openaiError("Rate limit reached.")]],
    ["openai:m", [...openaiText("Half"), openaiError("Rate limit reached.")]],
    [
      "google:m",
      [gemini([{ text: "Half" }], null), { error: { code: 503, message: "Busy", status: "UNAVAILABLE" } }],
    ],
    ["compatible:m", [half, { error: { code: 429, message: "Slow down" } }]],
    [
      "compatible:m",
      [half, { error: { code: 502, message: "Provider returned error", metadata: { raw: "Overloaded" } } }],
    ],
  ])("overload or a rate limit on %s deserves patience (%#)", async (model, reply) => {
    expect((await failureOf(model, reply)).retry).toMatchObject({ busy: true });
  });

  test.each([
    ["openai:m", refusal(429, TOO_LARGE)],
    ["openai:m", [openaiError(TOO_LARGE)]],
    ["openai:m", [...openaiText("Half"), openaiError(TOO_LARGE)]],
    ["compatible:m", refusal(413, TOO_LARGE)],
  ])("a request that is too large for the plan on %s is never tried again (%#)", async (model, reply) => {
    const failure = await failureOf(model, reply);
    expect(failure.message).toMatch(/larger than your plan/);
    expect(failure.retry).toBeUndefined();
  });

  test.each([
    ["anthropic:m", [CLAUDE_START, OVERLOAD], { input: 905, cacheWrites: 900, cached: 70, output: 0 }],
    [
      "anthropic:m",
      [CLAUDE_START, ...claudeText("Half")],
      { input: 905, cacheWrites: 900, cached: 70, output: 1 },
    ],
    ["compatible:m", [half], { input: 11, cached: 0, output: 1 }],
    ["compatible:m", [{ error: { code: 429, message: "Slow down" } }], undefined],
    ["compatible:m", refusal(500, "Broken"), undefined],
    ["google:m", [gemini([{ text: "Half" }], null)], { input: 50, cached: 0, output: 32 }],
    [
      "compatible:m",
      [half, { error: "Lost", usage: { prompt_tokens: 7, completion_tokens: 1 } }],
      { input: 7, cached: 0, output: 1 },
    ],
  ])("a failed call to %s says what it used (%#)", async (model, reply, usage) => {
    await failureOf(model, reply);
    expect(spent?.usage).toEqual(usage);
  });

  test("OpenRouter's failure gives the vendor's reason", async () => {
    const reply = refusal(400, "Provider returned error", { metadata: { raw: "A signature is missing" } });
    expect((await failureOf("compatible:m", reply)).message).toMatch(/A signature is missing/);
  });

  test.each([
    ["This model's maximum context length is 15000 tokens. You sent 20000.", 15_000],
    ["prompt is too long: 210000 tokens > 200000 maximum", 200_000],
    ["The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).", 1_048_576],
    ["request (5000 tokens) exceeds the available context size (4096 tokens), try increasing it", 4096],
    ["Your input exceeds the context window of this model.", undefined],
  ])("%j names the window %s", async (message, window) => {
    const failure = await failureOf("compatible:m", refusal(400, message));
    expect(failure).toBeInstanceOf(ContextTooLong);
    expect(failure.window).toBe(window);
  });

  test.each([
    ["compatible:m", [half, chat({}, "error")], /broke off the reply/],
    ["compatible:m", [half, chat({}, "insufficient_system_resource")], /broke off the reply/],
    ["compatible:m", [half, chat({}, "tool_calls")], /announced a tool call/],
    ["compatible:m", [chat({}, "function_call_filter: MALFORMED_FUNCTION_CALL")], /tool call that/],
    [
      "google:m",
      [gemini([], "MALFORMED_FUNCTION_CALL", { finishMessage: "print(look(" })],
      /tool call that.*print\(look/,
    ],
  ])("a broken ending on %s is no reply, and may be tried again (%#)", async (model, reply, message) => {
    expect(await failureOf(model, reply)).toMatchObject({
      message: expect.stringMatching(message),
      retry: {},
    });
  });

  test.each([
    [
      "anthropic:m",
      claude([], { stop_reason: "refusal", stop_details: { type: "refusal", explanation: "Not this." } }),
    ],
    ["google:m", [gemini([], "SAFETY", { finishMessage: "Not this." })]],
    ["openai:m", openai(openaiText("Not this.", "refusal"))],
    ["compatible:m", [chat({ refusal: "Not this." }, "stop")]],
  ])("a refusal on %s keeps its explanation", async (model, reply) => {
    const failure = await failureOf(model, reply);
    expect(failure).toBeInstanceOf(LimitReached);
    expect(failure.message).toMatch(/Not this\.$/);
  });
});

describe("tool calls of weak models", () => {
  const calling = (named) => ({ ...CALL, function: { arguments: "{}", ...named } });

  test.each([
    ["compatible:m", [chatCall(calling({ name: "" }))]],
    ["compatible:m", [chat({ tool_calls: [calling({})] }), chat({}, "tool_calls")]],
    ["compatible:m", [chatCall({ ...calling({ name: " " }), index: undefined })]],
    [
      "anthropic:m",
      claude([block(0, { type: "tool_use", id: "a", name: "", input: {} })], { stop_reason: "tool_use" }),
    ],
  ])("one without a name on %s is marked, and its message can be sent back (%#)", async (model, first) => {
    const { toolCalls, message } = await ask(model, first, { tools });
    expect(toolCalls).toEqual([
      { id: "a", name: "", input: {}, problem: expect.stringMatching(/no tool.*look/) },
    ]);
    expect(message.content).toMatchObject([{ toolName: expect.stringMatching(/^\w+$/) }]);
  });

  test("a name that comes late, or is blank in later pieces, is kept", async () => {
    const pieces = [{ name: "", arguments: "{" }, { name: "look" }, { name: "", arguments: "}" }];
    const chunks = pieces.map((piece) => chat({ tool_calls: [{ ...CALL, function: piece }] }));
    const { toolCalls } = await ask("compatible:m", [...chunks, chat({}, "tool_calls")], { tools });
    expect(toolCalls).toEqual([{ id: "a", name: "look", input: {} }]);
  });

  test("input that is not JSON is marked, and is not sent back", async () => {
    const first = [chatCall(calling({ name: "look", arguments: "{path:" }))];
    expect((await ask("compatible:m", first, { tools })).toolCalls[0].problem).toMatch(/JSON/);
    const { messages } = await afterToolStep("compatible:m", first, DONE.compatible);
    expect(messages[1].tool_calls[0].function.arguments).toBe("{}");
  });
});

test.each([
  ["anthropic:glm-5", undefined, Infinity, [32_768]],
  ["anthropic:glm-5", undefined, 8192, [32_768, 16_384, 8192]],
  ["anthropic:glm-5", 50_000, Infinity, [50_000]],
  ["anthropic:claude-opus-5", undefined, Infinity, [128_000]],
  ["compatible:glm-5", undefined, Infinity, [undefined]],
  ["compatible:glm-5", 16_384, 8192, [16_384, 8192]],
])(
  "%s with a known output limit of %s and a real one of %s is asked for %j",
  async (model, maxOutput, real, asked) => {
    const reply = (body) =>
      body.max_tokens > real ? refusal(400, "max_tokens is out of range") : doneBy(model);
    await ask(model, reply, { maxOutput });
    expect(bodies.map((body) => body.max_tokens)).toEqual(asked);
    await ask(model, reply, { maxOutput });
    expect(bodies.map((body) => body.max_tokens)).toEqual(asked.slice(-1));
  },
);

test("a full window does not lower the output limit", async () => {
  const full = refusal(
    400,
    "'max_tokens' is too large. This model's maximum context length is 20000 tokens.",
  );
  expect(await failureOf("compatible:m", full, { maxOutput: 16_384 })).toBeInstanceOf(ContextTooLong);
  expect(bodies).toHaveLength(1);
});

test("a server that has another name for the output limit gets it under that", async () => {
  const renamed = refusal(
    400,
    "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
  );
  await ask("compatible:gpt-5", (body) => (body.max_tokens ? renamed : DONE.compatible), { maxOutput: 9000 });
  expect(bodies.map((body) => body.max_completion_tokens)).toEqual([undefined, 9000]);
});
