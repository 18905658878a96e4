import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { db, isInTransaction, transaction } from "./client";

/** A shorter text is parsed in less time than a transaction takes to start again. */
export const LONG_TEXT = 4000;
const MAX_RESTARTS = 10;

const results = new LRUCache<string, object>({ maxSize: 30_000_000, ttl: 30_000, ttlAutopurge: true });
/** The transactions that can start again, each with what `readOutsideLocks` has read for it. */
const restartable = new WeakMap<object, Map<string, object>>();

class Postponed extends Error {
  constructor(readonly parse: () => unknown) {
    super("A text is to be parsed before this transaction starts again.");
  }
}

/**
 * A transaction that holds no lock while a long text is parsed. If `parseOutsideLocks` meets one, the transaction is
 * rolled back and runs again afterwards, so `work` must change nothing but the database.
 */
export async function restartableTransaction<T>(work: () => Promise<T>): Promise<T> {
  if (isInTransaction()) return work();
  const read = new Map<string, object>();
  for (let restarts = 0; ; restarts++)
    try {
      return await transaction(() => {
        if (restarts < MAX_RESTARTS) restartable.set(db(), read);
        return work();
      });
    } catch (error) {
      if (!(error instanceof Postponed)) throw error;
      await error.parse();
    }
}

/**
 * The result of `parse`, which depends on `key` and `text` alone. It is kept for a while, so a caller who knows the
 * text before the transaction can ask then, and spare it the restart.
 */
export function parseOutsideLocks<T extends object>(
  key: string,
  text: string | Uint8Array,
  parse: () => T,
): T {
  if (text.length < LONG_TEXT) return parse();
  const id = `${key} ${createHash("sha256").update(text).digest("hex")}`;
  const known = results.get(id);
  if (known) return known as T;
  const parseAndKeep = () => {
    const result = parse();
    results.set(id, result, { size: text.length });
    return result;
  };
  if (isInTransaction() && restartable.has(db())) throw new Postponed(parseAndKeep);
  return parseAndKeep();
}

/** The same for slow work that reads the database. Its result is kept only until this transaction has succeeded. */
export async function readOutsideLocks<T extends object>(key: string, read: () => Promise<T>): Promise<T> {
  const known = isInTransaction() ? restartable.get(db()) : undefined;
  if (!known) return read();
  if (!known.has(key)) throw new Postponed(async () => known.set(key, await read()));
  return known.get(key) as T;
}
