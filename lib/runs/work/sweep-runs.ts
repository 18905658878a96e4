import { query } from "@/lib/core/db/sql";
import { enqueueAttempt } from "../machine/attempts";

/** Gives a job to every attempt that should have one and does not, as after a restore. So no run hangs for ever. */
export async function sweepRuns(): Promise<void> {
  const stranded = await query<{ id: string }>`
    SELECT attempt.id FROM "Attempt" attempt
    JOIN "RunStage" stage ON stage."runId" = attempt."runId" AND stage.id = attempt."stageId"
    WHERE attempt.status IN ('queued', 'running') AND stage.status IN ('queued', 'running')
      AND NOT EXISTS (
        SELECT FROM graphile_worker.jobs
        WHERE key = attempt.id AND CASE
          WHEN locked_at IS NULL THEN attempts < max_attempts
          -- A worker can take a job and lose the database before it learns of that.
          ELSE attempt.status = 'running' OR locked_at > now() - interval '2 minutes'
        END
      )`;
  for (const { id } of stranded) await enqueueAttempt(id);
}
