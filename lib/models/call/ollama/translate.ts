import { randomUUID } from "node:crypto";
import { ModelError } from "../model-error";

interface ChatMessage {
  role: string;
  content: string | { text?: string }[] | null;
  reasoning_content?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

/** What the SDK sends to a Chat Completions endpoint. */
export interface ChatRequest {
  model: string;
  messages: ChatMessage[];
  tools?: unknown[];
  tool_choice?: unknown;
  max_tokens?: number;
}

/** The same request for /api/chat, which is told to refuse or stop where it would otherwise drop text. */
export function toOllama({ model, messages, tools, tool_choice, max_tokens }: ChatRequest, window: number) {
  const calls = messages.flatMap((message) => message.tool_calls ?? []);
  return {
    model,
    messages: messages.map(({ role, content, reasoning_content, tool_calls, tool_call_id }) => ({
      role,
      content: Array.isArray(content) ? content.map(({ text }) => text).join("\n\n") : (content ?? ""),
      thinking: reasoning_content,
      tool_calls: tool_calls?.map(({ id, function: { name, arguments: input } }) => ({
        id,
        function: { name, arguments: objectIn(input) },
      })),
      tool_call_id,
      tool_name: calls.find(({ id }) => id === tool_call_id)?.function.name,
    })),
    // Ollama has no `tool_choice`.
    tools: tool_choice === "none" ? undefined : tools,
    options: { num_ctx: window, num_predict: max_tokens },
    truncate: false,
    shift: false,
  };
}

/** Ollama refuses a conversation in which a call's arguments are anything else. */
function objectIn(json: string): object {
  const value: unknown = JSON.parse(json);
  return typeof value === "object" && value && !Array.isArray(value) ? value : {};
}

interface OllamaLine {
  message?: {
    content?: string;
    thinking?: string;
    tool_calls?: { function: { name: string; arguments: unknown } }[];
  };
  done?: boolean;
  done_reason?: string;
  prompt_eval_count?: number;
  eval_count?: number;
  error?: string;
}

const MAX_LINE = 16_000_000;

/** Turns Ollama's lines of JSON into Chat Completions events. A line that the stream ends within is dropped. */
export function fromOllama(): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  let unread = "";
  let calls = 0;

  function chunkOf({ message, done, done_reason = "stop", error, ...counts }: OllamaLine) {
    if (error) return { error: { message: error } };
    const tool_calls = message?.tool_calls?.map((call) => ({
      index: calls++,
      id: `call_${randomUUID()}`,
      function: { name: call.function.name, arguments: JSON.stringify(call.function.arguments ?? {}) },
    }));
    const delta = { content: message?.content, reasoning_content: message?.thinking, tool_calls };
    if (!done) return { choices: [{ delta }] };
    return {
      choices: [{ delta, finish_reason: calls && done_reason === "stop" ? "tool_calls" : done_reason }],
      usage: { prompt_tokens: counts.prompt_eval_count, completion_tokens: counts.eval_count },
    };
  }

  return new TransformStream({
    transform(bytes, out) {
      const lines = (unread + decoder.decode(bytes, { stream: true })).split("\n");
      unread = lines.pop() ?? "";
      if (unread.length > MAX_LINE)
        throw new ModelError("The server's answer is not Ollama's. Check its address.");
      for (const line of lines.filter((text) => text.trim()))
        out.enqueue(Buffer.from(`data: ${JSON.stringify(chunkOf(JSON.parse(line) as OllamaLine))}\n\n`));
    },
  });
}
