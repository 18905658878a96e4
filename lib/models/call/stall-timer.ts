import { env } from "@/lib/core/env";
import { ModelError } from "./model-error";
import type { Connection } from "./types";

/** The calls under way that have received nothing yet, by the address of their server. */
const unanswered = new Map<string, Set<NodeJS.Timeout>>();

/**
 * Ends a call whose server has gone silent. It watches bytes and not the reply, because a model that thinks may
 * send nothing but pings for minutes. A local server works on one call at a time, so a call that has not been
 * answered yet also takes the bytes of our other calls to that server as a sign of life.
 */
export class StallTimer {
  private readonly timer: NodeJS.Timeout;
  private readonly queue: Set<NodeJS.Timeout>;

  constructor({ id, baseUrl }: Connection, onStall: (error: ModelError) => void) {
    const seconds = env.stallSeconds();
    const stalled = () => onStall(new ModelError(`${id} sent nothing for ${seconds} seconds.`, {}));
    this.timer = setTimeout(stalled, seconds * 1000);
    this.queue = unanswered.get(baseUrl) ?? new Set();
    // Plain http is a server nearby. At a vendor, other calls say nothing about this one.
    if (baseUrl.startsWith("http:")) unanswered.set(baseUrl, this.queue.add(this.timer));
  }

  watching(send: typeof fetch): typeof fetch {
    return async (url, init) => {
      const response = await send(url, init);
      this.timer.refresh();
      if (!response.ok || !response.body) return response;
      const watched = new TransformStream<Uint8Array, Uint8Array>({
        transform: (bytes, out) => {
          this.queue.delete(this.timer);
          for (const timer of [this.timer, ...this.queue]) timer.refresh();
          out.enqueue(bytes);
        },
      });
      return new Response(response.body.pipeThrough(watched), { headers: [...response.headers] });
    };
  }

  end(): void {
    clearTimeout(this.timer);
    this.queue.delete(this.timer);
  }
}
