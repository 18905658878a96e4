import { CHANNEL } from "@/lib/core/db/notify";
import { execute } from "@/lib/core/db/sql";
import { LANES, laneTopic } from "@/lib/core/jobs/queue";

/** Runs the delayed job with this key now. It adds no job, so work that was never scheduled still hangs its test. */
export async function skipWait(jobKey: string): Promise<void> {
  await execute`
    WITH due AS (
      UPDATE graphile_worker._private_jobs SET run_at = now()
      WHERE key = ${jobKey} AND attempts = 0 AND locked_at IS NULL RETURNING id)
    SELECT pg_notify(${CHANNEL}, topic || ' ') FROM due, unnest(${LANES.map(laneTopic)}::text[]) AS topic`;
}

export const skipAllWaits = () =>
  execute`UPDATE graphile_worker._private_jobs SET run_at = now() WHERE run_at > now()`;
