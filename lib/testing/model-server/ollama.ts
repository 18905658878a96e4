import { compatible } from "./compatible";
import { splitSystem, type WireFormat } from "./types";

interface Body {
  model: string;
  messages: { role: string; content: string }[];
  tools?: { function: { name: string } }[];
}

/** The largest window of each model. */
export const OLLAMA_LIMIT = 65_536;

/** Ollama's own API, and the list at its compatible one. Nothing is ever loaded. */
export const ollama: WireFormat<Body> = {
  keyHeader: "authorization",
  framing: { type: "application/x-ndjson", frame: (data) => `${JSON.stringify(data)}\n` },
  models(names, url) {
    const tagged = names.map((name) => `${name}:latest`);
    if (url.endsWith("/v1/models")) return compatible.models(tagged, url);
    if (url.endsWith("/api/version")) return { version: "0.24.0" };
    if (url.endsWith("/api/tags")) return { models: tagged.map((name) => ({ name })) };
    if (url.endsWith("/api/ps")) return { models: [] };
    const model_info = { "general.architecture": "llama", "llama.context_length": OLLAMA_LIMIT };
    return { model_info, capabilities: ["completion", "tools", "thinking"] };
  },
  error: (_, error) => ({ error }),
  read: ({ model, messages, tools = [] }) => ({
    model,
    ...splitSystem(messages.map(({ role, content }) => ({ role, content }))),
    tools: tools.map((tool) => tool.function.name),
  }),
  writer(send, counts) {
    const line = (fields: object, rest: object = { done: false }) =>
      send({ message: { role: "assistant", content: "", ...fields }, ...rest });
    return {
      start: () => line({}),
      text: (content) => line({ content }),
      reasoning: (thinking) => line({ thinking }),
      tool: (id, name, input) => line({ tool_calls: [{ id, function: { name, arguments: input } }] }),
      finish: (reason) =>
        line(
          {},
          {
            done: true,
            done_reason: reason === "length" ? "length" : "stop",
            prompt_eval_count: counts.input,
            eval_count: counts.output,
          },
        ),
    };
  },
};
