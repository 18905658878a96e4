import {
  NoSuchToolError,
  type AssistantModelMessage,
  type ModelMessage,
  type TextStreamPart,
  type ToolSet,
} from "ai";
import { messageOf } from "@/lib/core/errors";
import type { ModelReply, ModelRequest, ToolCall } from "./call-model";
import { UNNAMED } from "./chat-dialects";
import { ChatReasoning, type ReasoningDelta } from "./chat-reasoning";
import { assertFinished, readFinish, type Finish } from "./finish-reason";
import { LimitReached, ModelError } from "./model-error";
import { estimatedTokens, finalSpending, spendingIn, type CountingChunk, type Spending } from "./spending";

type Part = TextStreamPart<ToolSet>;
type RawChunk = CountingChunk & { choices?: { delta?: ReasoningDelta | null }[] };

const MAX_CHARACTERS = 4_000_000;

/** Gathers the parts of one streamed reply. */
export class ReplyReader {
  private counted: Spending = {};
  private hasBegun = false;
  private isWhole = false;
  private readonly written = { output: "", reasoning: "", "tool call": "" };
  private readonly toolCalls: ToolCall[] = [];
  private readonly sources: ModelReply["sources"] = [];
  private chatReasoning?: ChatReasoning;
  private finish: Finish = { finishReason: "error" };

  constructor(private readonly request: ModelRequest) {}

  /** Takes from the provider's own chunk what the SDK does not pass on. */
  readRaw(chunk: unknown): void {
    const raw = (chunk ?? {}) as RawChunk;
    this.hasBegun = true;
    this.counted = spendingIn(raw) ?? this.counted;
    const delta = raw.choices?.[0]?.delta;
    if (delta) (this.chatReasoning ??= new ChatReasoning()).read(delta);
  }

  /** Output and reasoning have come through `write` before. */
  read(part: Part): void {
    if (part.type === "error") throw part.error;
    if (part.type === "tool-input-delta") this.write("tool call", part.delta);
    else if (part.type === "tool-call" && !part.providerExecuted) this.toolCalls.push(this.toolCallOf(part));
    else if (part.type === "source" && part.sourceType === "url")
      this.sources.push({ url: part.url, title: part.title });
    else if (part.type === "finish-step") {
      this.finish = part;
      this.counted = finalSpending(part.usage, this.counted);
    }
  }

  reply(messages: ModelMessage[]): ModelReply {
    const { toolCalls, sources } = this;
    const said: AssistantModelMessage = messages.find((message) => message.role === "assistant") ?? {
      role: "assistant",
      content: [],
    };
    const message = this.chatReasoning?.attachTo(said) ?? said;
    const reply = { message, text: this.written.output, toolCalls, sources, ending: this.ending() };
    const { input = 0, cached = 0 } = this.counted.usage ?? {};
    this.isWhole = true;
    return JSON.parse(JSON.stringify({ ...reply, counted: input + cached })) as ModelReply;
  }

  /** What the call has used by now. A model that is hung up on may have been thinking, so its prompt is paid for. */
  spending(hasHungUp: boolean): Spending {
    const { usage, cost } = this.counted;
    const written = estimatedTokens(Object.values(this.written).join(""));
    if (!usage && !written && !this.isWhole && !(hasHungUp && this.hasBegun)) return {};
    const { input = 0, cached = 0, output = 0 } = usage ?? {};
    const { system, messages } = this.request;
    return {
      usage: {
        ...usage,
        input: input + cached ? input : estimatedTokens(JSON.stringify([system, messages])),
        cached,
        // The count of a reply that broke off is that of its start.
        output: this.isWhole ? output || written : Math.max(output, written),
      },
      cost,
    };
  }

  write(type: keyof typeof this.written, text: string): void {
    if ((this.written[type] += text).length > MAX_CHARACTERS)
      throw new LimitReached(`The model's ${type} passed ${MAX_CHARACTERS} characters.`);
    if (text && type !== "tool call") this.request.emit?.({ type, text });
  }

  private toolCallOf(part: Extract<Part, { type: "tool-call" }>): ToolCall {
    const { toolCallId: id, toolName, input, invalid, error } = part;
    const name = toolName === UNNAMED ? "" : toolName;
    if (!invalid) return { id, name, input };
    if (!NoSuchToolError.isInstance(error)) return { id, name, input, problem: messageOf(error) };
    const offered = Object.keys(this.request.tools ?? {}).join(", ") || "none";
    return { id, name, input, problem: `The call names no tool that exists. The tools are: ${offered}.` };
  }

  private ending(): ModelReply["ending"] {
    const { model, maxOutput } = this.request;
    const { id } = model.connection;
    assertFinished(id, this.finish, this.written.output);
    const usedAllTokens = !!maxOutput && this.counted.usage?.output === maxOutput;
    const { truncated, unconfirmed } = readFinish(this.finish, usedAllTokens);
    if (truncated) return "truncated";
    if (this.toolCalls.length) return "tool-calls";
    if (this.finish.finishReason === "tool-calls")
      throw new ModelError(`${id} announced a tool call and sent none.`, {});
    return unconfirmed ? "unconfirmed" : "complete";
  }
}
