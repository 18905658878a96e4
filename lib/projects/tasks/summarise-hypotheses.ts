import { db } from "@/lib/core/db/client";
import { flagsOf, timelineOf } from "@/lib/tfw/attention";
import { shortStatus } from "@/lib/tfw/guesses";
import { loadHypothesisAges } from "./hypothesis-ages";
import type { LoadedTask } from "./load-task";

/** Replaces the rows from which hypotheses are listed across tasks. Their ledger must be up to date. */
export async function summariseHypotheses(tasks: LoadedTask[]): Promise<void> {
  const agesIn = await loadHypothesisAges(tasks);
  const rows = tasks.flatMap((task) => {
    const firstIterationOf = agesIn(task);
    return task.hypotheses.map((hypothesis, position) => ({
      ...hypothesis,
      taskId: task.id,
      position,
      search: `${task.key} ${hypothesis.id} ${hypothesis.statement}`.toLowerCase(),
      flags: flagsOf(hypothesis, task),
      timeline: Object.fromEntries(
        timelineOf(hypothesis, task)
          .filter(([iteration]) => iteration >= firstIterationOf(hypothesis))
          .map(([iteration, reading]) => [iteration, shortStatus(reading)]),
      ),
    }));
  });
  await db().hypothesisSummary.deleteMany({ where: { taskId: { in: tasks.map(({ id }) => id) } } });
  if (!rows.length) return;
  await db().$executeRaw`
    INSERT INTO "HypothesisSummary"
    SELECT * FROM jsonb_populate_recordset(NULL::"HypothesisSummary", ${JSON.stringify(rows)}::jsonb)`;
}
