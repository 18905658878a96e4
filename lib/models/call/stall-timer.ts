import { env } from "@/lib/core/env";
import { ModelError } from "./model-error";
import type { Connection } from "./types";

/** The calls under way that have received nothing yet, by the address of their server. */
const unanswered = new Map<string, Set<NodeJS.Timeout>>();

const bySignal = new WeakMap<AbortSignal, StallTimer>();

/**
 * Ends a call whose server has gone silent. It watches bytes and not the reply, because a model that thinks may
 * send nothing but pings for minutes. A local server works on one call at a time, so a call that has not been
 * answered yet also takes the bytes of our other calls to that server as a sign of life.
 */
export class StallTimer {
  private readonly timer: NodeJS.Timeout;
  private readonly queue: Set<NodeJS.Timeout>;

  constructor({ id, baseUrl }: Connection, signal: AbortSignal, onStall: (error: ModelError) => void) {
    bySignal.set(signal, this);
    const seconds = env.stallSeconds();
    const stalled = () => onStall(new ModelError(`${id} sent nothing for ${seconds} seconds.`, {}));
    this.timer = setTimeout(stalled, seconds * 1000);
    this.queue = unanswered.get(baseUrl) ?? new Set();
    // Plain http is a server nearby. At a vendor, other calls say nothing about this one.
    if (baseUrl.startsWith("http:")) unanswered.set(baseUrl, this.queue.add(this.timer));
  }

  /** The timer of the call whose requests carry this signal. */
  static of(signal: AbortSignal): StallTimer | undefined {
    return bySignal.get(signal);
  }

  heardHeaders(): void {
    this.timer.refresh();
  }

  heardReply(): void {
    this.queue.delete(this.timer);
    for (const timer of [this.timer, ...this.queue]) timer.refresh();
  }

  end(): void {
    clearTimeout(this.timer);
    this.queue.delete(this.timer);
  }
}
