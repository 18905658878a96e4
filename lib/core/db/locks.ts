import { execute, post, sql, type Sql } from "./sql";
import { Prisma } from "./generated/client";

/*
 * A transaction takes the locks that it needs in this order, so no two can wait for each other:
 *
 *   1. its project: shared by every change, and exclusive while the project is deleted
 *   2. a thread
 *   3. an experiment
 *   4. a run
 *   5. a claim, a new run's folder, or an experiment's funds
 *   6. the project's documents
 *
 * `lockRow` takes the first by itself. A row that the transaction has just made is nobody else's, and has no place here.
 */

const ROW_LOCKS = {
  Thread: { project: '"projectId"', mode: "NO KEY UPDATE" },
  Experiment: { project: '"projectId"', mode: "NO KEY UPDATE" },
  Run: { project: '"projectId"', mode: "NO KEY UPDATE" },
  /** Only keeps the task from being deleted, and holds up nothing else. */
  Task: { project: '"projectId"', mode: "KEY SHARE" },
  /** The project's row stands for its documents. */
  Project: { project: "id", mode: "NO KEY UPDATE" },
};

/** The statement that locks the rows which meet a condition, until the transaction ends. */
export function rowLock(table: keyof typeof ROW_LOCKS, where: Sql): Sql {
  const { project, mode } = ROW_LOCKS[table];
  // PostgreSQL evaluates the select list before it locks the row, so the project's lock comes first.
  return sql`
    SELECT pg_advisory_xact_lock_shared(hashtextextended(${Prisma.raw(project)}, 0))
    FROM ${Prisma.raw(`"${table}"`)} WHERE ${where} FOR ${Prisma.raw(mode)}`;
}

/** Locks a row until the transaction ends. False if the row is gone. */
export const lockRow = async (table: keyof typeof ROW_LOCKS, id: string) =>
  (await execute`${rowLock(table, sql`id = ${id}`)}`) > 0;

/** Takes a name for this transaction alone, before its next statement: a claim, a folder, an experiment's funds, or the id of a project that is to be deleted. */
export async function lockName(name: string): Promise<void> {
  await post`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
}
