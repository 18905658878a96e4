import type { StreamEvent } from "@/lib/core/api/operation";

const HEARTBEAT_MS = 5000;

const open = new Set<AbortController>();

/** An open stream would keep the server from stopping. Browsers reconnect by themselves. */
export const closeEventStreams = () => open.forEach((stream) => stream.abort());

interface StreamOptions {
  batches: AsyncIterable<StreamEvent[]>;
  /** Aborting this ends `batches`, whose use case was given its signal. */
  lifetime: AbortController;
  /** Starts watching the caller's access, and returns the way to stop. */
  watchAccess(): () => void;
  onError(error: unknown): void;
}

const format = ({ id, data }: StreamEvent) =>
  `${id === undefined ? "" : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`;

/** Server-sent events, pulled from the use case only as fast as the reader takes them. */
export function eventStream({ batches, lifetime, watchAccess, onError }: StreamOptions): Response {
  const encoder = new TextEncoder();
  const iterator = batches[Symbol.asyncIterator]();
  let cancelled = false;

  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      if (lifetime.signal.aborted) return controller.close();
      controller.enqueue(encoder.encode("retry: 1000\n\n"));
      const heartbeat = setInterval(() => controller.enqueue(encoder.encode(":\n\n")), HEARTBEAT_MS);
      const stopWatching = watchAccess();
      open.add(lifetime);
      lifetime.signal.addEventListener("abort", () => {
        open.delete(lifetime);
        clearInterval(heartbeat);
        stopWatching();
        void iterator.return?.().catch(() => {});
        if (!cancelled) controller.close();
      });
    },
    async pull(controller) {
      try {
        for (;;) {
          const { done, value } = await iterator.next();
          if (done || lifetime.signal.aborted) return lifetime.abort();
          if (value.length) return controller.enqueue(encoder.encode(value.map(format).join("")));
        }
      } catch (error) {
        if (!lifetime.signal.aborted) onError(error);
        lifetime.abort();
      }
    },
    cancel() {
      cancelled = true;
      lifetime.abort();
    },
  });

  return new Response(body, {
    headers: {
      "content-type": "text/event-stream; charset=utf-8",
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
      connection: "close",
    },
  });
}
