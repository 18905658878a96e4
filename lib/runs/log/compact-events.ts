import { db } from "@/lib/core/db/client";
import { execute } from "@/lib/core/db/sql";
import { COMPACT_AFTER_MS } from "../job-names";
import { changeRun } from "../machine/change-run";

/** Joins each attempt's neighbouring pieces into the last of them. The run reads the same afterwards. */
export async function compactEvents(runId: string): Promise<void> {
  const due = { id: runId, endedAt: { lte: new Date(Date.now() - COMPACT_AFTER_MS) } };
  if (!(await db().run.count({ where: due }))) return;
  await changeRun(runId, async ({ row }) => {
    if (!row.endedAt) return;
    // Only a failed run can be retried, so no other needs its steps any more.
    if (row.status !== "failed") await db().step.deleteMany({ where: { attempt: { runId } } });
    await execute`
      WITH event AS (
        SELECT number, data ->> 'stage' AS stage, data ->> 'type' AS type, data ->> 'text' AS text,
          lag(data ->> 'type') OVER (PARTITION BY data ->> 'stage' ORDER BY number) AS before
        FROM "RunEvent" WHERE "runId" = ${runId}
      ), piece AS (
        SELECT *, count(*) FILTER (WHERE type <> before) OVER (PARTITION BY stage ORDER BY number) AS stretch
        FROM event WHERE type IN ('output', 'reasoning')
      ), joined AS (
        SELECT max(number) AS last, string_agg(text, '' ORDER BY number) AS text
        FROM piece GROUP BY stage, stretch
      ), kept AS (
        UPDATE "RunEvent" SET data = jsonb_set(data, '{text}', to_jsonb(joined.text))
        FROM joined WHERE "runId" = ${runId} AND number = joined.last
      )
      DELETE FROM "RunEvent"
      WHERE "runId" = ${runId} AND number IN (SELECT number FROM piece EXCEPT SELECT last FROM joined)`;
  });
}
