import { isDeepStrictEqual } from "node:util";
import { db, isInTransaction, transaction, withAnswers } from "./client";
import { execute, post } from "./sql";

/** After this many, the slow work is awaited under the lock, so that a transaction whose input keeps changing ends. */
const MAX_RESTARTS = 20;

interface Done {
  key: unknown;
  outcome: Promise<unknown>;
}

/** The transactions that can start again, each with the slow work that was done for it. */
const restartable = new WeakMap<object, Done[]>();

class Postponed extends Error {
  constructor(
    readonly key: unknown,
    readonly work: () => Promise<unknown>,
  ) {
    super("Slow work is to be done before this transaction starts again.");
  }
}

/**
 * A transaction that holds no lock during slow work. When it meets a call of `outsideLocks`, it is rolled back and
 * runs again once that work is done, so `work` must change nothing but the database.
 */
export async function restartableTransaction<T>(work: () => Promise<T>): Promise<T> {
  if (isInTransaction()) return work();
  const outcomes: Done[] = [];
  for (;;)
    try {
      return await transaction(() => {
        restartable.set(db(), outcomes);
        return work();
      });
    } catch (error) {
      if (!(error instanceof Postponed)) throw error;
      const outcome = error.work();
      outcomes.push({ key: error.key, outcome });
      // A failure is thrown at the next try, where the caller may be ready to catch it.
      await Promise.allSettled([outcome]);
    }
}

/** Does part of the open transaction. If that fails, what it wrote is undone, and the transaction goes on with `instead`. */
export async function orUndo<T>(work: () => Promise<T>, instead: (error: unknown) => T): Promise<T> {
  await post`SAVEPOINT before_part`;
  const result = await withAnswers(work).catch(async (error: unknown) => {
    if (error instanceof Postponed) throw error;
    await execute`ROLLBACK TO SAVEPOINT before_part`;
    return instead(error);
  });
  await post`RELEASE SAVEPOINT before_part`;
  return result;
}

/** The outcome of slow work, which the data in `key` names. A restartable transaction has it done between two of its tries. */
export async function outsideLocks<T>(key: unknown, work: () => Promise<T>): Promise<T> {
  const outcomes = isInTransaction() ? restartable.get(db()) : undefined;
  if (!outcomes) return work();
  const done = outcomes.find((one) => isDeepStrictEqual(one.key, key));
  if (done) return done.outcome as Promise<T>;
  if (outcomes.length >= MAX_RESTARTS) return work();
  throw new Postponed(key, work);
}
