import type pg from "pg";
import { queryOne } from "../db/sql";
import type { Lane } from "./queue";

export const HEARTBEAT_MS = 2000;
const SILENCE = "10 seconds";

export async function beat(pool: pg.Pool, workerId: string, lane: Lane): Promise<void> {
  await pool.query(
    `INSERT INTO "Worker" (id, lane, "seenAt") VALUES ($1, $2, now()) ON CONFLICT (id) DO UPDATE SET "seenAt" = now()`,
    [workerId, lane],
  );
}

export async function signOff(pool: pg.Pool, workerId: string): Promise<void> {
  await pool.query(`DELETE FROM "Worker" WHERE id = $1`, [workerId]);
}

/** Frees the jobs of silent workers, whose ids it returns. The queue itself would wait four hours. */
export async function freeAbandonedJobs(pool: pg.Pool): Promise<string[]> {
  await pool.query(`DELETE FROM "Worker" WHERE "seenAt" < now() - $1::interval`, [SILENCE]);
  const { rows } = await pool.query<{ id: string }>(
    `SELECT DISTINCT locked_by AS id FROM graphile_worker.jobs
     WHERE locked_at < now() - $1::interval AND locked_by NOT IN (SELECT id FROM "Worker")`,
    [SILENCE],
  );
  const silent = rows.map(({ id }) => id);
  if (silent.length) await pool.query("SELECT graphile_worker.force_unlock_workers($1)", [silent]);
  return silent;
}

export async function countDueJobs(pool: pg.Pool, names: string[]): Promise<number> {
  const { rows } = await pool.query<{ due: number }>(
    `SELECT count(*)::int AS due FROM graphile_worker.jobs
     WHERE run_at <= now() AND locked_at IS NULL AND attempts < max_attempts AND task_identifier = ANY($1)`,
    [names],
  );
  return rows[0]?.due ?? 0;
}

export async function countLiveWorkers(): Promise<number> {
  const { live } = await queryOne<{ live: number }>`
    SELECT count(*)::int AS live FROM "Worker" WHERE lane = 'short' AND "seenAt" > now() - ${SILENCE}::interval`;
  return live;
}
