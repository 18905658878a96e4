import { json } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { serve } from "@/lib/testing/serve";
import { callModel } from "./call-model";
import { ToolsRefused } from "./model-error";

let answer;
const { host } = await serve(async (request, response) => {
  const [status, body] = answer(await json(request));
  response.writeHead(status);
  // A few bytes at a time, so that lines and characters are split.
  const bytes = Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
  for (let at = 0; at < bytes.length; at += 7) response.write(bytes.subarray(at, at + 7));
  response.end();
});

function ask(reply, request = {}) {
  answer = typeof reply === "function" ? reply : () => reply;
  const connection = {
    id: "local",
    kind: "compatible",
    baseUrl: `http://${host}`,
  };
  const model = { connection, name: "org/model:7b" };
  return callModel({ model, messages: [{ role: "user", content: "Hello" }], ...request });
}
const failureOf = (reply) => ask(reply).then(expect.unreachable, (error) => error);

const chunk = (delta, finish_reason = null) => JSON.stringify({ choices: [{ delta, finish_reason }] });
const CHUNKS = [chunk({ content: "Тест " }), chunk({ content: "✅" }), chunk({}, "stop")];
const framed = (chunks, end = "\n\n") => chunks.map((data) => `data: ${data}${end}`).join("");

test.each([
  ["CRLF, comments and no space", `: wait\r\n\r\n${framed(CHUNKS, "\r\n\r\n").replaceAll(": {", ":{")}`],
  ["no blank lines, and no line end at the end", framed(CHUNKS, "\n").trim()],
  ["a chunk on two lines", framed(CHUNKS).replace("[", "\ndata: [")],
  ["chunks without choices", framed(['{"type":"ping"}', ...CHUNKS, '{"usage":{},"error":null}', "[DONE]"])],
  ["reasoning", framed([chunk({ reasoning_content: "Hm." }), ...CHUNKS])],
  [
    "no streaming at all",
    JSON.stringify({ choices: [{ message: { content: "Тест ✅" }, finish_reason: "stop" }] }, null, 2),
  ],
])("reads a reply with %s", async (_, body) => {
  expect(await ask([200, body])).toMatchObject({ text: "Тест ✅", ending: "complete" });
});

test("a stream with no finish reason counts only if it was closed properly, and is marked", async () => {
  const pieces = CHUNKS.slice(0, 2);
  expect(await ask([200, framed([...pieces, "[DONE]"])])).toMatchObject({
    text: "Тест ✅",
    ending: "unconfirmed",
  });
  expect(await failureOf([200, framed(pieces)])).toMatchObject({ retry: {} });
});

test("a broken chunk fails the call, and is never skipped", async () => {
  expect(await failureOf([200, framed(['{"choices":[', ...CHUNKS, "[DONE]"])])).toMatchObject({ retry: {} });
});

test("a server that refuses stream_options is asked without them", async () => {
  const refusal = [422, { detail: [{ loc: ["body", "stream_options"], msg: "Not permitted" }] }];
  expect((await ask((body) => (body.stream_options ? refusal : [200, framed(CHUNKS)]))).text).toBe("Тест ✅");
  const next = vi.fn(() => [200, framed(CHUNKS)]);
  await ask(next);
  expect(next.mock.calls.map(([body]) => body.stream_options)).toEqual([undefined]);
});

test("a count of zero tokens is no count, and what was used is estimated", async () => {
  const spend = vi.fn();
  const reply = await ask([200, framed([...CHUNKS, '{"usage":{"prompt_tokens":0,"completion_tokens":0}}'])], {
    spend,
  });
  expect(reply.counted).toBe(0);
  expect(spend).toHaveBeenCalledWith({ input: 11, cached: 0, output: 3 }, undefined);
});

test.each([
  [400, { error: "gemma3 does not support tools" }],
  [400, { object: "error", message: '"auto" tool choice requires --enable-auto-tool-choice' }],
  [400, { error: { message: "Unrecognized request argument supplied: tools" } }],
  [400, { error: { message: "Function calling is not enabled for this model" } }],
  [422, { detail: [{ loc: ["body", "tools"], msg: "Extra inputs are not permitted" }] }],
  [500, { error: { message: "tools param requires --jinja flag" } }],
])("%i %j means that there are no tools", async (...refusal) => {
  expect(await failureOf(refusal)).toBeInstanceOf(ToolsRefused);
});

test.each([
  [400, { error: "The context length is only 4096" }, /does not fit.*only 4096/],
  [200, framed(['{"error":{"code":402,"message":"Add credits"}}']), /402: Add credits/],
  [200, framed(['{"error":"The prompt exceeds the context window"}']), /does not fit/],
  [200, "<!doctype html>\n<title>Chat</title>", /not a chat reply/],
])("%i %j fails at once, with its cause", async (status, body, message) => {
  const failure = await failureOf([status, body]);
  expect(failure.message).toMatch(message);
  expect(failure.retry).toBeUndefined();
});

test("a quota that says when to come back is a rate limit, not a lack of credit", async () => {
  const message = "You exceeded your quota, please check your plan and billing details.";
  expect((await failureOf([429, { error: { message } }])).retry).toBeUndefined();
  const limited = { error: { message: `${message} Please retry in 37.5s.` } };
  expect((await failureOf([429, limited])).retry).toEqual({ afterMs: 37_500, busy: true });
});

test("pieces that arrive together are joined, but never across kinds, a count or a tool call", async () => {
  const counted = JSON.stringify({ choices: [{ delta: { content: "d" } }], usage: { prompt_tokens: 7 } });
  const call = { index: 0, id: "1", function: { name: "look", arguments: "{}" } };
  const deltas = [
    { role: "assistant", reasoning_content: "a" },
    { reasoning_content: "b", content: null },
    { content: "c" },
  ];
  const last = [
    chunk({ content: "e" }),
    chunk({ content: "f", tool_calls: [call] }),
    chunk({ content: "g" }, "tool_calls"),
  ];
  const emit = vi.fn();
  const reply = await ask([200, framed([...deltas.map((delta) => chunk(delta)), counted, ...last])], {
    emit,
  });
  expect(reply).toMatchObject({ text: "cdefg", counted: 7, toolCalls: [{ name: "look" }] });
  const shown = (kind) => emit.mock.calls.flatMap(([{ type, text }]) => (type === kind ? text : [])).join("");
  expect([shown("reasoning"), shown("output")]).toEqual(["ab", "cdefg"]);
});
