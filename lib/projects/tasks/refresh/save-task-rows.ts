import { post } from "@/lib/core/db/sql";
import { columnsIn } from "@/lib/core/db/columns";
import { finishedIterations } from "@/lib/tfw/attention";
import { countStatuses, isUnfounded, unclearIn } from "@/lib/tfw/guesses";
import { tasksCitedBy } from "../check-evidence";
import type { LoadedTask, StoredTask } from "../load-task";
import { assumedFor, headlineOf, type Assumed } from "../summarise-decision";
import { groundsHashOf } from "./verdict-grounds";

/** An index of the status or the owner could not hold a longer one. */
const shortened = (text: string) => [...text].slice(0, 200).join("");

/** The columns that follow from a task's outline. */
const fromOutline = (task: LoadedTask, unclearVerdicts: number) => ({
  title: task.title,
  folder: task.folder,
  status: shortened(task.status),
  owner: task.owner && shortened(task.owner),
  iterationCount: finishedIterations(task).length,
  unclearCount: unclearVerdicts + unclearIn({ hypotheses: [], iterations: task.iterations }).length,
  citedTasks: tasksCitedBy(task),
});

/** All columns that are derived. */
function fromWhole({ row, task }: StoredTask) {
  const { counts, guesses, unfounded } = countStatuses(task.hypotheses);
  const assumed = assumedFor(task, row.assumed as Assumed | null);
  const unclearVerdicts = task.hypotheses.flatMap(({ verdicts }) =>
    verdicts.filter(({ sure }) => !sure),
  ).length;
  return {
    ...fromOutline(task, unclearVerdicts),
    unclearVerdicts,
    hypothesisCounts: counts,
    guessCounts: guesses,
    unfoundedCounts: unfounded,
    unfoundedCount: task.hypotheses.filter(isUnfounded).length,
    checks: task.checks,
    assumed,
    headline: headlineOf(task, assumed),
    verdictsHash: groundsHashOf(task),
  };
}

/** Stores what lists show of these tasks. A steady task was loaded in outline, and keeps what its verdicts gave. */
export async function saveTaskRows(tasks: Record<"steady" | "shaken", StoredTask[]>, touched: Set<string>) {
  const save = async (stored: StoredTask[], derive: (one: StoredTask) => object) => {
    const patches = stored.map((one) => ({
      id: one.row.id,
      touch: touched.has(one.row.id),
      patch: derive(one),
    }));
    if (!patches[0]) return;
    const names = columnsIn(patches[0].patch);
    await post`
      UPDATE "Task" SET (${names}) = (SELECT ${names} FROM jsonb_populate_record(NULL::"Task", new.patch)),
        "updatedAt" = CASE WHEN new.touch THEN now() AT TIME ZONE 'UTC' ELSE "updatedAt" END
      FROM jsonb_to_recordset(${JSON.stringify(patches)}::jsonb) AS new(id text, touch boolean, patch jsonb)
      WHERE "Task".id = new.id AND "Task".id = ANY(${patches.map(({ id }) => id)}::text[])`;
  };
  await save(tasks.steady, ({ row, task }) => fromOutline(task, row.unclearVerdicts));
  await save(tasks.shaken, fromWhole);
}
