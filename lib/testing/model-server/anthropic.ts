import { randomUUID } from "node:crypto";
import { textOf, type Content, type WireFormat } from "./types";

interface Body {
  model: string;
  system?: Content;
  messages: { role: string; content: { type: string; text?: string; content?: Content }[] }[];
  tools?: { name: string }[];
}

const STOP_REASONS = { stop: "end_turn", tool: "tool_use", length: "max_tokens" };

/** The Messages API. */
export const anthropic: WireFormat<Body> = {
  keyHeader: "x-api-key",
  models: (names) => ({ data: names.map((id) => ({ id, type: "model" })), has_more: false }),
  error: (_, message) => ({ type: "error", error: { type: "api_error", message } }),
  read: ({ model, system, messages, tools = [] }) => ({
    model,
    system: textOf(system),
    messages: messages.map(({ role, content }) => ({
      role: content[0]?.type === "tool_result" ? "tool" : role,
      content: textOf(content),
    })),
    tools: tools.map(({ name }) => name),
  }),
  writer(send, counts) {
    const emit = (type: string, fields: object = {}) => send({ type, ...fields }, type);
    let index = -1;
    let open: string | undefined;
    const closeBlock = () => open && emit("content_block_stop", { index });
    function openBlock(block: { type: string } & Record<string, unknown>) {
      closeBlock();
      open = block.type;
      emit("content_block_start", { index: ++index, content_block: block });
    }
    return {
      start() {
        const usage = { input_tokens: counts.input - counts.cached, cache_read_input_tokens: counts.cached };
        emit("message_start", {
          message: { id: `msg_${randomUUID()}`, type: "message", role: "assistant", content: [], usage },
        });
      },
      text(text) {
        if (open !== "text") openBlock({ type: "text", text: "" });
        emit("content_block_delta", { index, delta: { type: "text_delta", text } });
      },
      reasoning(thinking) {
        if (open !== "thinking") openBlock({ type: "thinking", thinking: "", signature: "signature" });
        emit("content_block_delta", { index, delta: { type: "thinking_delta", thinking } });
      },
      tool(id, name, input) {
        openBlock({ type: "tool_use", id, name, input: {} });
        emit("content_block_delta", {
          index,
          delta: { type: "input_json_delta", partial_json: JSON.stringify(input) },
        });
      },
      source(url) {
        const id = `srvtoolu_${randomUUID()}`;
        const content = [{ type: "web_search_result", url, title: "A result", encrypted_content: "" }];
        openBlock({ type: "server_tool_use", id, name: "web_search", input: {} });
        openBlock({ type: "web_search_tool_result", tool_use_id: id, content });
      },
      finish(reason) {
        closeBlock();
        emit("message_delta", {
          delta: { stop_reason: STOP_REASONS[reason] },
          usage: { output_tokens: counts.output },
        });
        emit("message_stop");
      },
    };
  },
};
