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
import { finalSpending, spendingIn, type CountingChunk, type Spending } from "./spending";

type Part = TextStreamPart<ToolSet>;
type RawChunk = CountingChunk & { choices?: { delta?: ReasoningDelta | null }[] };

const MAX_CHARACTERS = 4_000_000;

/** Gathers the parts of one streamed reply. */
export class ReplyReader {
  /** Known even if the call then fails. */
  spent: Spending = {};
  private readonly written = { output: "", reasoning: "" };
  private readonly toolCalls: ToolCall[] = [];
  private readonly sources: ModelReply["sources"] = [];
  private chatReasoning?: ChatReasoning;
  private finish: Finish = { finishReason: "error" };

  constructor(private readonly request: ModelRequest) {}

  /** Takes from the provider's own chunk what the SDK does not pass on. */
  readRaw(chunk: unknown): void {
    const raw = (chunk ?? {}) as RawChunk;
    this.spent = spendingIn(raw) ?? this.spent;
    const delta = raw.choices?.[0]?.delta;
    if (delta) (this.chatReasoning ??= new ChatReasoning()).read(delta);
  }

  read(part: Part): void {
    if (part.type === "error") throw part.error;
    if (part.type === "text-delta") this.write("output", part.text);
    else if (part.type === "reasoning-delta") this.write("reasoning", part.text);
    else if (part.type === "tool-call" && !part.providerExecuted) this.toolCalls.push(this.toolCallOf(part));
    else if (part.type === "source" && part.sourceType === "url")
      this.sources.push({ url: part.url, title: part.title });
    else if (part.type === "finish-step") {
      this.finish = part;
      this.spent = finalSpending(part.usage, this.spent);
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
    return JSON.parse(JSON.stringify({ ...reply, ...this.spent })) as ModelReply;
  }

  private write(type: "output" | "reasoning", text: string): void {
    if ((this.written[type] += text).length > MAX_CHARACTERS)
      throw new LimitReached(`The model's ${type} passed ${MAX_CHARACTERS} characters.`);
    if (text) this.request.emit?.({ type, text });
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
    const usedAllTokens = !!maxOutput && this.spent.usage?.output === maxOutput;
    const { truncated, unconfirmed } = readFinish(this.finish, usedAllTokens);
    if (truncated) return "truncated";
    if (this.toolCalls.length) return "tool-calls";
    if (this.finish.finishReason === "tool-calls")
      throw new ModelError(`${id} announced a tool call and sent none.`, {});
    return unconfirmed ? "unconfirmed" : "complete";
  }
}
