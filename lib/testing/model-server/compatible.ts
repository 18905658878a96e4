import { splitSystem, textOf, type Content, type WireFormat } from "./types";

interface Body {
  model: string;
  messages: { role: string; content: Content }[];
  tools?: { function: { name: string } }[];
}

/** Chat Completions. */
export const compatible: WireFormat<Body> = {
  keyHeader: "authorization",
  models: (names) => ({ object: "list", data: names.map((id) => ({ id, object: "model" })) }),
  error: (status, message) => ({ error: { message, type: "error", code: `${status}` } }),
  read: ({ model, messages, tools = [] }) => ({
    model,
    ...splitSystem(messages.map(({ role, content }) => ({ role, content: textOf(content) }))),
    tools: tools.map((tool) => tool.function.name),
  }),
  writer(send, counts) {
    let toolCalls = 0;
    const chunk = (delta: object, finish_reason: string | null = null, usage?: object) =>
      send({
        id: "chat",
        object: "chat.completion.chunk",
        choices: [{ index: 0, delta, finish_reason }],
        usage,
      });
    return {
      start: () => chunk({ role: "assistant" }),
      text: (content) => chunk({ content }),
      reasoning: (reasoning_content) => chunk({ reasoning_content }),
      tool: (id, name, input) =>
        chunk({
          tool_calls: [
            {
              index: toolCalls++,
              id,
              type: "function",
              function: { name, arguments: JSON.stringify(input) },
            },
          ],
        }),
      finish(reason) {
        chunk({}, reason === "tool" ? "tool_calls" : reason, {
          prompt_tokens: counts.input,
          prompt_tokens_details: { cached_tokens: counts.cached },
          completion_tokens: counts.output,
        });
        send("[DONE]");
      },
    };
  },
};
