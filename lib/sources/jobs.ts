import { z } from "zod";
import { transaction } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { defineJob, enqueue, handle, type JobHandler } from "@/lib/core/jobs/queue";
import { refreshUnderDecision } from "./store/refresh-under-decision";

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** Hourly and by state, so that a board which is often switched off misses no week. */
const findDueRefreshes = defineJob({ name: "findDueRefreshes", payload: z.object({}), cron: "23 * * * *" });

/** Slow sites must not hold up the short jobs. */
const refreshDecisionSources = defineJob({
  name: "refreshDecisionSources",
  lane: "model",
  payload: z.object({ task: z.string() }),
  maxAttempts: 3,
});

export const jobs: JobHandler[] = [
  handle(findDueRefreshes, () =>
    transaction(async () => {
      const [now, weekAgo] = [0, WEEK_MS].map((ago) => new Date(Date.now() - ago).toISOString());
      // A task that is being written to is left for the next hour.
      const due = await query<{ id: string }>`
        UPDATE "Task" SET "sourcesRefreshedAt" = ${now}::timestamp WHERE id IN (
          SELECT task.id FROM "Task" task JOIN "Document" file ON file."taskId" = task.id
          WHERE task.headline ->> 'kind' = 'decision' AND file.kind = 'decision' AND file."deletedAt" IS NULL
            AND file.facts -> 'decision' ->> 'refreshSources' = 'true'
            AND coalesce(task."sourcesRefreshedAt", file."updatedAt") <= ${weekAgo}::timestamp
          FOR NO KEY UPDATE OF task SKIP LOCKED)
        RETURNING id`;
      for (const { id } of due) await enqueue(refreshDecisionSources, { task: id }, { key: `refresh:${id}` });
    }),
  ),
  handle(refreshDecisionSources, ({ task }, { signal }) => refreshUnderDecision(task, signal)),
];
