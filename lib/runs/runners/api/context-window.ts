import type { ModelProfile } from "@/lib/models/call/types";
import { ROOM_FOR_REPLY } from "@/lib/runs/work/assert-fits";
import type { Call, Conversation } from "./conversation";

const USUAL_REPLY = 8000;
/** The share of the tool results that is tried next, after a server has refused them as too long. */
const AFTER_REFUSAL = 0.6;
/** No tokenizer counts this many times our estimate. A server that does adds up its calls. */
const IMPLAUSIBLE = 4;

/** Keeps a conversation inside its model's context window, at the cost of tool results and never of the task. */
export class ContextWindow {
  private size: number | null;
  /** The most tokens of conversation that may still pass, going by the server's refusals. */
  private learnt = Infinity;

  constructor(
    private readonly conversation: Conversation,
    /** The tokens of what is always sent: the prompt and the tools' definitions. */
    private readonly task: number,
    private readonly profile: ModelProfile,
  ) {
    this.size = profile.contextWindow;
  }

  /** The next call's input by our rule of thumb. */
  get estimate(): number {
    return this.task + this.conversation.tokens;
  }

  /** The same, raised if this server has counted more than was estimated. */
  get input(): number {
    return Math.ceil(this.estimate * this.density);
  }

  /** Returns the calls whose results had to be dropped. */
  fit(): Call[] {
    const free = (this.size ?? Infinity) - this.task * this.density;
    const reply = Math.max(ROOM_FOR_REPLY + 1, Math.min(this.profile.maxOutput ?? USUAL_REPLY, free / 3));
    return this.conversation.shrinkTo(Math.min(this.learnt, (free - reply) / this.density));
  }

  /** Takes note that the server has refused the conversation as it is. It may have named its window. */
  refused(size?: number): void {
    this.learnt = this.conversation.tokens * AFTER_REFUSAL;
    if (size) this.size = Math.min(size, this.size ?? Infinity);
  }

  private get density(): number {
    const { counted = 0, estimated = 1 } = this.conversation.lastOwn ?? {};
    const ratio = counted / estimated;
    return ratio > IMPLAUSIBLE ? 1 : Math.min(2, Math.max(1, ratio));
  }
}
