import { db } from "@/lib/core/db/client";
import { finishedIterations } from "@/lib/tfw/attention";
import type { Hypothesis, Iteration } from "@/lib/tfw/types";
import type { LoadedTask } from "./load-task";

/** The revision with which something reached the board. */
interface Arrival {
  createdAt: Date;
  number: number;
  origin: string;
}

interface Entry extends Arrival {
  taskId: string;
  hypothesis: string;
  inResearch: boolean;
}

const isFromOutside = (arrival?: Arrival) => arrival?.origin === "import" || arrival?.origin === "sync";
const numberOf = ({ id }: Hypothesis) => Number(/^\D(\d+)$/.exec(id)?.[1]);

/**
 * An HL does not say when a hypothesis was added to it. Returns a function that finds the first finished
 * iteration that had one, from the ledger where the board saw it happen and else from the RES files.
 */
export async function loadHypothesisAges(tasks: LoadedTask[]) {
  const researched = tasks.filter((task) => task.hypotheses.length && finishedIterations(task).length);
  const [entries, results] = researched.length
    ? [await firstEntries(researched), await firstResults(researched)]
    : [];

  return (task: LoadedTask) => {
    const entryOf = ({ id }: Hypothesis, inResearch: boolean) => entries?.get(keyOf(task.id, id, inResearch));
    const periods = finishedIterations(task).map((iteration) => {
      const named = new Set(task.hypotheses.filter((each) => isNamedBy(iteration, each, task)));
      const highest = Math.max(0, ...[...named].map(numberOf).filter(Number.isFinite));
      // Ids are given in order. Past the highest one named so far, those that a later RES brings in are new.
      const newer = task.hypotheses.filter((each) => !named.has(each) && isFromOutside(entryOf(each, true)));
      const firstNew = Math.min(...newer.map(numberOf).filter((number) => number > highest));
      const result = results?.get(task.documents.find(({ path }) => path === iteration.resPath)?.id ?? "");

      function had(hypothesis: Hypothesis): boolean {
        if (named.has(hypothesis)) return true;
        const stated = entryOf(hypothesis, false);
        if (stated && result) {
          const isAddition = stated.number > 1 || !isFromOutside(stated);
          if (stated.createdAt > result.createdAt && isAddition) return false;
          if (stated.createdAt < result.createdAt && result.origin === "run") return true;
        }
        if (numberOf(hypothesis) < highest) return true;
        return !!stated && !newer.includes(hypothesis) && !(numberOf(hypothesis) > firstNew);
      }
      return { number: iteration.number, had };
    });
    return (hypothesis: Hypothesis) => periods.find(({ had }) => had(hypothesis))?.number ?? Infinity;
  };
}

/** Whether this iteration or an earlier one judged the hypothesis, or planned to. */
const isNamedBy = ({ number }: Iteration, { id, verdicts }: Hypothesis, { iterations }: LoadedTask) =>
  verdicts.some(({ iteration }) => iteration !== null && iteration <= number) ||
  iterations.some((other) => other.number <= number && other.plannedHypotheses.includes(id));

const keyOf = (taskId: string, hypothesis: string, inResearch: boolean) =>
  `${taskId} ${hypothesis} ${inResearch}`;

/** Each hypothesis's first entry in the ledger from the HL, and its first from an iteration. */
async function firstEntries(tasks: LoadedTask[]) {
  const entries = await db().$queryRaw<Entry[]>`
    SELECT DISTINCT ON (1, 2, 3) entry."taskId", entry.hypothesis, entry.iteration IS NOT NULL AS "inResearch",
      revision."createdAt", revision.number, revision.origin
    FROM "Verdict" entry JOIN "Revision" revision ON revision.id = entry."revisionId"
    WHERE entry."taskId" = ANY(${tasks.map(({ id }) => id)}::text[])
    ORDER BY 1, 2, 3, entry.id`;
  return new Map(entries.map((entry) => [keyOf(entry.taskId, entry.hypothesis, entry.inResearch), entry]));
}

/** The first revision of each RES, by its document's id. */
async function firstResults(tasks: LoadedTask[]) {
  const ids = tasks.flatMap(({ documents }) =>
    documents.flatMap(({ id, facts }) => (facts.kind === "res" ? id : [])),
  );
  const revisions = await db().revision.findMany({
    where: { documentId: { in: ids }, number: 1 },
    select: { documentId: true, createdAt: true, number: true, origin: true },
  });
  return new Map(revisions.map((revision) => [revision.documentId, revision]));
}
