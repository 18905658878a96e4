import type { ModelReply, ModelRequest, ToolCall } from "./call-model";
import { ChatReasoning, type ReasoningDelta } from "./chat-reasoning";
import { assertFinished, readFinish, type Finish } from "./finish-reason";
import { LimitReached, ModelError } from "./model-error";
import { readToolCall } from "./read-tool-call";
import { SaidMessage } from "./said-message";
import type { StreamPart } from "./sdk-types";
import { estimatedTokens, finalSpending, spendingIn, type CountingChunk, type Spending } from "./spending";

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
  private readonly said = new SaidMessage();
  private chatReasoning?: ChatReasoning;
  private finish: Finish = { finishReason: { unified: "error", raw: undefined } };

  constructor(private readonly request: ModelRequest) {}

  async read(part: StreamPart): Promise<void> {
    switch (part.type) {
      case "raw":
        return this.readRaw(part.rawValue);
      case "text-start":
      case "text-delta":
      case "text-end":
        if ("delta" in part) this.write("output", part.delta);
        return this.said.addToBlock("text", part);
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end":
        if ("delta" in part) this.write("reasoning", part.delta);
        return this.said.addToBlock("reasoning", part);
      case "tool-input-delta":
        return this.write("tool call", part.delta);
      case "tool-call": {
        // The provider's own search is asked for in a call of its own, whose reply never goes back.
        if (part.providerExecuted) return;
        const call = await readToolCall(part, this.request.tools);
        this.toolCalls.push(call);
        return this.said.addCall(call, part.providerMetadata);
      }
      case "source":
        if (part.sourceType === "url") this.sources.push({ url: part.url, title: part.title });
        return;
      case "finish":
        this.finish = part;
        this.counted = finalSpending(part.usage, this.counted);
        return;
      case "error":
        throw part.error;
    }
  }

  reply(): ModelReply {
    const { toolCalls, sources, said } = this;
    const message = this.chatReasoning?.attachTo(said.message) ?? said.message;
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

  /** Takes from the provider's own chunk what the SDK does not pass on. */
  private readRaw(chunk: unknown): void {
    const raw = (chunk ?? {}) as RawChunk;
    this.hasBegun = true;
    this.counted = spendingIn(raw) ?? this.counted;
    const delta = raw.choices?.[0]?.delta;
    if (delta) (this.chatReasoning ??= new ChatReasoning()).read(delta);
  }

  private write(type: keyof typeof this.written, text: string): void {
    if ((this.written[type] += text).length > MAX_CHARACTERS)
      throw new LimitReached(`The model's ${type} passed ${MAX_CHARACTERS} characters.`);
    if (text && type !== "tool call") this.request.emit?.({ type, text });
  }

  private ending(): ModelReply["ending"] {
    const { model, maxOutput } = this.request;
    const { id } = model.connection;
    assertFinished(id, this.finish, this.written.output);
    const usedAllTokens = !!maxOutput && this.counted.usage?.output === maxOutput;
    const { truncated, unconfirmed } = readFinish(this.finish, usedAllTokens);
    if (truncated) return "truncated";
    if (this.toolCalls.length) return "tool-calls";
    if (this.finish.finishReason.unified === "tool-calls")
      throw new ModelError(`${id} announced a tool call and sent none.`, {});
    return unconfirmed ? "unconfirmed" : "complete";
  }
}
