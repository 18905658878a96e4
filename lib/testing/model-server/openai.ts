import { compatible } from "./compatible";
import { splitSystem, textOf, type Content, type WireFormat } from "./types";

interface Body {
  model: string;
  instructions?: string;
  input: { type?: string; role?: string; content?: Content; output?: Content }[];
  tools?: { type: string; name?: string }[];
}

/** The Responses API. */
export const openai: WireFormat<Body> = {
  ...compatible,
  read: ({ model, instructions, input, tools = [] }) => ({
    model,
    ...splitSystem(
      [...(instructions ? [{ role: "system", content: instructions }] : []), ...input].map(
        ({ type, role = "assistant", content, output }: Body["input"][number]) => ({
          role: type === "function_call_output" ? "tool" : role,
          content: textOf(content ?? output),
        }),
      ),
    ),
    tools: tools.map(({ type, name }) => name ?? type),
  }),
  writer(send, counts) {
    const emit = (name: string, fields: object) =>
      send({ type: `response.${name}`, ...fields }, `response.${name}`);
    const message = { output_index: 0, item: { type: "message", id: "msg", role: "assistant", content: [] } };
    let text = "";
    let items = 0;
    return {
      start() {
        emit("created", { response: { id: "resp", created_at: 1, model: "model" } });
        emit("output_item.added", message);
      },
      text(delta) {
        text += delta;
        emit("output_text.delta", { item_id: "msg", output_index: 0, delta });
      },
      reasoning(delta) {
        const output_index = ++items;
        const item = { type: "reasoning", id: `rs_${output_index}`, summary: [] };
        emit("output_item.added", { output_index, item });
        emit("reasoning_summary_text.delta", { item_id: item.id, output_index, summary_index: 0, delta });
        emit("output_item.done", {
          output_index,
          item: { ...item, summary: [{ type: "summary_text", text: delta }] },
        });
      },
      tool(id, name, input, namespace) {
        const output_index = ++items;
        const item = { type: "function_call", id: `fc_${id}`, call_id: id, name, namespace };
        emit("output_item.added", { output_index, item: { ...item, arguments: "" } });
        emit("output_item.done", {
          output_index,
          item: { ...item, arguments: JSON.stringify(input), status: "completed" },
        });
      },
      finish(reason) {
        emit("output_item.done", {
          ...message,
          item: { ...message.item, content: [{ type: "output_text", text }] },
        });
        const usage = {
          input_tokens: counts.input,
          input_tokens_details: { cached_tokens: counts.cached },
          output_tokens: counts.output,
          total_tokens: counts.input + counts.output,
        };
        if (reason !== "length") emit("completed", { response: { id: "resp", usage } });
        else emit("incomplete", { response: { usage, incomplete_details: { reason: "max_output_tokens" } } });
      },
    };
  },
};
