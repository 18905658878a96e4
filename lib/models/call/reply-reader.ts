import {
  NoSuchToolError,
  type LanguageModelUsage,
  type ModelMessage,
  type TextStreamPart,
  type ToolSet,
} from "ai";
import { messageOf } from "@/lib/core/errors";
import type { ModelReply, ModelRequest, ToolCall } from "./call-model";
import { readFinish } from "./finish-reason";
import { LimitReached, ModelError } from "./model-error";
import type { Usage } from "./types";

type Part = TextStreamPart<ToolSet>;
type PartOf<Type> = Extract<Part, { type: Type }>;

const MAX_CHARACTERS = 4_000_000;

/** Gathers the parts of one streamed reply. */
export class ReplyReader {
  /** Known even if the call then fails. */
  spent: Pick<ModelReply, "usage" | "cost"> = {};
  private readonly written = { output: "", reasoning: "" };
  private readonly toolCalls: ToolCall[] = [];
  private readonly sources: ModelReply["sources"] = [];
  private finish?: PartOf<"finish-step">;

  constructor(private readonly request: ModelRequest) {}

  read(part: Part): void {
    if (part.type === "error") throw part.error;
    if (part.type === "text-delta") this.write("output", part.text);
    else if (part.type === "reasoning-delta") this.write("reasoning", part.text);
    else if (part.type === "tool-call" && !part.providerExecuted) this.toolCalls.push(this.toolCallOf(part));
    else if (part.type === "source" && part.sourceType === "url")
      this.sources.push({ url: part.url, title: part.title });
    else if (part.type === "finish-step") {
      this.finish = part;
      this.spent = { usage: usageOf(part.usage) };
    }
  }

  reply(messages: ModelMessage[]): ModelReply {
    const { toolCalls, sources } = this;
    const message = messages.find(({ role }) => role === "assistant") ?? { role: "assistant", content: [] };
    const reply = { message, text: this.written.output, toolCalls, sources, ending: this.ending() };
    return JSON.parse(JSON.stringify({ ...reply, ...this.spent })) as ModelReply;
  }

  private write(type: "output" | "reasoning", text: string): void {
    if ((this.written[type] += text).length > MAX_CHARACTERS)
      throw new LimitReached(`The model's ${type} passed ${MAX_CHARACTERS} characters.`);
    if (text) this.request.emit?.({ type, text });
  }

  private toolCallOf({
    toolCallId: id,
    toolName: name,
    input,
    invalid,
    error,
  }: PartOf<"tool-call">): ToolCall {
    if (!invalid) return { id, name, input };
    if (!NoSuchToolError.isInstance(error)) return { id, name, input, problem: messageOf(error) };
    const offered = Object.keys(this.request.tools ?? {}).join(", ") || "none";
    return { id, name, input, problem: `The call names no tool that exists. The tools are: ${offered}.` };
  }

  private ending(): ModelReply["ending"] {
    const { model, maxOutput } = this.request;
    const { id } = model.connection;
    const { finishReason: reason = "error", rawFinishReason: raw } = this.finish ?? {};
    if (reason === "content-filter") throw new LimitReached(`${id} withheld the reply (${raw ?? reason}).`);
    if (reason === "error" || raw === "error" || (reason === "other" && !raw))
      throw new ModelError(`The stream from ${id} ended before the reply did.`, {});
    const usedAllTokens = !!maxOutput && this.spent.usage?.output === maxOutput;
    const { truncated, unconfirmed } = readFinish(
      { finishReason: reason, rawFinishReason: raw },
      usedAllTokens,
    );
    if (truncated) return "truncated";
    if (this.toolCalls.length) return "tool-calls";
    return unconfirmed ? "unconfirmed" : "complete";
  }
}

function usageOf({
  inputTokens = 0,
  outputTokens = 0,
  inputTokenDetails,
}: LanguageModelUsage): Usage | undefined {
  if (!inputTokens && !outputTokens) return undefined;
  const { cacheReadTokens: cached = 0, cacheWriteTokens: cacheWrites } = inputTokenDetails;
  const usage = { input: Math.max(0, inputTokens - cached), cached, output: outputTokens };
  return cacheWrites ? { ...usage, cacheWrites } : usage;
}
