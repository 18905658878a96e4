import { AppError } from "../errors";

/** Fails once nothing has come for a while. A connection that died without closing would otherwise be waited on for ever. */
export async function* untilSilent<Chunk>(stream: ReadableStream<Chunk>, milliseconds: number) {
  const reader = stream.getReader();
  const cancel = () => reader.cancel().catch(() => {});
  const silence = { hasLasted: false };
  function giveUp() {
    silence.hasLasted = true;
    void cancel();
  }
  try {
    for (;;) {
      const timer = setTimeout(giveUp, milliseconds);
      const { done, value } = await reader.read().finally(() => clearTimeout(timer));
      if (silence.hasLasted) throw new AppError("unavailable", "The connection to swarmboard went silent.");
      if (done) return;
      yield value;
    }
  } finally {
    await cancel();
  }
}
