import { availableParallelism } from "node:os";
import PQueue from "p-queue";

/** A start that takes longer is waiting for something, such as a provider. It goes on without holding up the others. */
const LONGEST_TURN_MS = 100;

/** A start keeps two cores busy: this process's and the database's. */
const turns = new PQueue({ concurrency: Math.ceil(availableParallelism() / 2), timeout: LONGEST_TURN_MS });

/**
 * Lets starts that come at once take turns. Otherwise all would be ready as late as the last, and end at once too. The
 * work stays in its caller's asynchronous context, where the queue would run it in that of the start before.
 */
export async function inTurn<Result>(start: () => Promise<Result>): Promise<Result> {
  const endTurn = await new Promise<() => void>((begin) => {
    turns.add(() => new Promise<void>(begin)).catch(() => {});
  });
  return start().finally(endTurn);
}
