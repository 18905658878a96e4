import type { z } from "zod";
import { CHANNEL } from "../db/notify";
import { post, sql } from "../db/sql";

/** A worker has separate slots for each lane, so jobs that wait for a model never hold up the short ones. */
export const LANES = ["short", "model"] as const;
export type Lane = (typeof LANES)[number];

export const laneOf = ({ lane = "short" }: Pick<Job<unknown>, "lane">) => lane;

/**
 * Told of each job that is due at once: of its id, because equal notifications would be merged. A worker finds the
 * delayed ones by itself.
 */
export const laneTopic = (lane: Lane) => `jobs:${lane}`;

export interface Job<Payload> {
  name: string;
  /** By default `short`. */
  lane?: Lane;
  payload: z.ZodType<Payload>;
  maxAttempts?: number;
  /** A crontab schedule, such as `*\/5 * * * *`, for a job that runs by itself with the payload `{}`. */
  cron?: string;
}

export interface JobContext {
  /** Counts from 1. */
  attempt: number;
  /** Aborted when the worker shuts down. */
  signal: AbortSignal;
}

export interface JobHandler {
  job: Job<unknown>;
  run(payload: unknown, context: JobContext): Promise<void>;
}

/** Declared apart from its handler, so that enqueueing a job does not load the code that runs it. */
export const defineJob = <Payload>(job: Job<Payload>) => job;

/** A job runs again from the top if it throws or its worker dies, so `run` must be safe to repeat. */
export function handle<Payload>(
  job: Job<Payload>,
  run: (payload: Payload, context: JobContext) => Promise<void>,
): JobHandler {
  return { job, run: (payload, context) => run(job.payload.parse(payload), context) };
}

/** Part of the open transaction. A job with a `key` replaces a waiting one with the same key. */
export async function enqueue<Payload>(
  job: Job<Payload>,
  payload: Payload,
  { runAt, key }: { runAt?: Date; key?: string } = {},
): Promise<void> {
  const { name, maxAttempts = 10 } = job;
  const [json, due] = [JSON.stringify(payload), runAt ?? null];
  // The queue's own function takes four times as long. It is left the first job of a name, and one that replaces another.
  await post`
    WITH added AS (
      INSERT INTO graphile_worker._private_jobs (task_id, payload, run_at, max_attempts, key)
      SELECT id, ${json}::json, coalesce(${due}::timestamptz, now()), ${maxAttempts}::int, ${key}::text
      FROM graphile_worker._private_tasks WHERE identifier = ${name}
      ON CONFLICT (key) DO NOTHING RETURNING id, run_at
    ), job AS (
      SELECT * FROM added UNION ALL
      SELECT id, run_at FROM graphile_worker.add_job(${name}, ${json}::json,
        run_at => ${due}::timestamptz, max_attempts => ${maxAttempts}::int, job_key => ${key}::text)
      WHERE NOT EXISTS (SELECT FROM added)
    )
    SELECT pg_notify(${CHANNEL}, ${`${laneTopic(laneOf(job))} `} || id) FROM job WHERE run_at <= clock_timestamp()`;
}

/** The condition that a job, known by its key, is running and may be continued: no others of its name are waiting their turn. */
export const mayContinue = (key: string | null) => sql`
  EXISTS (
    SELECT FROM graphile_worker._private_jobs job WHERE key = ${key} AND locked_at IS NOT NULL AND NOT EXISTS (
      SELECT FROM graphile_worker._private_jobs WHERE task_id = job.task_id AND is_available AND run_at <= now()))`;

/**
 * The statement that gives a running job the work of a new one, which spares that its way through the queue. The
 * handler must then go on with it. It ends in a `WHERE` clause, which can be added to.
 */
export const continuation = (key: string | null, next: { payload: object; key: string | null }) => sql`
  UPDATE graphile_worker._private_jobs
  SET key = ${next.key}, payload = ${JSON.stringify(next.payload)}::json, attempts = 1,
    locked_at = CASE WHEN locked_at IS NOT NULL THEN now() END
  WHERE key = ${key}`;
