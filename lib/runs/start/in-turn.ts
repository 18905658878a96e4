import PQueue from "p-queue";

/** A start that takes longer, as one that waits for a provider does, goes on without holding up the others. */
const LONGEST_TURN_MS = 1000;

const turns = new PQueue({ concurrency: 5, timeout: LONGEST_TURN_MS });

/**
 * Lets a few starts work at a time. Of many that came at once, all would otherwise be ready as late as the last. The
 * work stays in its caller's asynchronous context, where the queue would run it in that of the start before.
 */
export async function inTurn<Result>(start: () => Promise<Result>): Promise<Result> {
  const endTurn = await new Promise<() => void>((begin) => {
    turns.add(() => new Promise<void>(begin)).catch(() => {});
  });
  return start().finally(endTurn);
}
