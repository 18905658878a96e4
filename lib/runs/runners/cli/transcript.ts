import { LimitReached } from "@/lib/models/call/model-error";
import type { Flag, Usage } from "@/lib/runs/events";
import type { StageCall, StageReply } from "../runner";
import { MAX_OUTPUT_CHARACTERS } from "@/lib/runs/schemas";

export type Call = Pick<StageCall, "emit" | "spend" | "beforeNextCall" | "allowance">;

/** Passes what a program does on to the live view. The reply is what it wrote after its last tool call. */
export class Transcript {
  truncated = false;
  readonly flags: Flag[] = [];
  private text = "";
  private streamed = 0;
  private reasoned = 0;
  private steps = 0;

  constructor(private readonly call: Call) {}

  write(piece: string): void {
    if (!piece) return;
    const gap = this.streamed && !this.text ? "\n\n" : "";
    this.text += piece;
    this.streamed += piece.length;
    if (this.streamed > MAX_OUTPUT_CHARACTERS)
      throw new LimitReached(`The reply passed ${MAX_OUTPUT_CHARACTERS} characters.`);
    this.call.emit({ type: "output", text: gap + piece });
  }

  reason(piece: string): void {
    if ((this.reasoned += piece.length) <= MAX_OUTPUT_CHARACTERS)
      this.call.emit({ type: "reasoning", text: piece });
  }

  /** Discards the text so far, which turned out to be a remark or a try that broke off. */
  startOver(): void {
    this.text = "";
  }

  toolCalled(call: string, tool: string, input: string): void {
    this.startOver();
    this.call.emit({ type: "tool.called", call, tool, input });
  }

  toolReturned(call: string, output: string, failed: boolean): void {
    this.call.emit({ type: "tool.returned", call, output, failed });
  }

  spend(usage: Usage, cost?: number): void {
    this.call.spend(usage, cost);
  }

  /** A round of tool calls leads to another paid call. Throwing ends the process. */
  async nextStep(inputTokens: number): Promise<void> {
    if (++this.steps >= this.call.allowance.limits.steps)
      throw new LimitReached(
        "The agent was still calling tools at the limit of steps. Raise the swarm's limits.steps.",
      );
    await this.call.beforeNextCall(inputTokens);
  }

  get reply(): StageReply {
    return { text: this.text, truncated: this.truncated, flags: this.flags };
  }
}
