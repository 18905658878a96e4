import { AppError } from "../errors";

/** Fails once nothing has come for a while. A connection that died without closing would otherwise be waited on for ever. */
export function untilSilent<Chunk>(
  stream: ReadableStream<Chunk>,
  milliseconds: number,
): ReadableStream<Chunk> {
  const reader = stream.getReader();
  return new ReadableStream({
    async pull(controller) {
      const timer = setTimeout(() => {
        controller.error(new AppError("unavailable", "The connection to swarmboard went silent."));
        reader.cancel().catch(() => {});
      }, milliseconds);
      const next = await reader.read().finally(() => clearTimeout(timer));
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
}
