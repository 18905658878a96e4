import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { finishedIterations } from "@/lib/tfw/attention";
import type { Hypothesis } from "@/lib/tfw/types";
import type { LoadedTask } from "../load-task";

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
  const doubtful = tasks.filter((task) => latecomersOf(task).length);
  const [entries, results] = doubtful.length
    ? [await firstEntries(doubtful), await firstResults(doubtful)]
    : [];

  return (task: LoadedTask) => {
    const entryOf = ({ id }: Hypothesis, inResearch: boolean) => entries?.get(keyOf(task.id, id, inResearch));
    const namedIn = firstNamings(task);
    const periods = finishedIterations(task).map((iteration) => {
      const named = new Set(task.hypotheses.filter((each) => namedIn(each) <= iteration.number));
      const highest = Math.max(0, ...[...named].map(numberOf).filter(Number.isFinite));
      // Ids are given in order. Past the highest one named so far, those that a later RES brings in are new.
      const newer = new Set(
        task.hypotheses.filter((each) => !named.has(each) && isFromOutside(entryOf(each, true))),
      );
      const firstNew = Math.min(...[...newer].map(numberOf).filter((number) => number > highest));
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
        return !!stated && !newer.has(hypothesis) && !(numberOf(hypothesis) > firstNew);
      }
      return { number: iteration.number, had };
    });
    return (hypothesis: Hypothesis) => periods.find(({ had }) => had(hypothesis))?.number ?? Infinity;
  };
}

/** Returns a function that finds the first iteration that judged a hypothesis, or planned to. */
function firstNamings({ iterations }: LoadedTask) {
  const planned = new Map(
    iterations
      .toReversed()
      .flatMap(({ number, plannedHypotheses }) => plannedHypotheses.map((id) => [id, number])),
  );
  return ({ id, verdicts }: Hypothesis) =>
    Math.min(
      planned.get(id) ?? Infinity,
      verdicts.find(({ iteration }) => iteration !== null)?.iteration ?? Infinity,
    );
}

/** The hypotheses that the first finished iteration does not name. Only their age has to be looked up. */
function latecomersOf(task: LoadedTask) {
  const [first] = finishedIterations(task);
  const namedIn = firstNamings(task);
  return first ? task.hypotheses.filter((each) => namedIn(each) > first.number) : [];
}

const keyOf = (taskId: string, hypothesis: string, inResearch: boolean) =>
  `${taskId} ${hypothesis} ${inResearch}`;

/** Each latecomer's first entry in the ledger from the HL, and its first from an iteration. */
async function firstEntries(tasks: LoadedTask[]) {
  const wanted = tasks.flatMap((task) =>
    latecomersOf(task).map(({ id }) => ({ taskId: task.id, hypothesis: id })),
  );
  const entries = await query<Entry>`
    SELECT wanted.*, "inResearch", arrival.*
    FROM json_to_recordset(${JSON.stringify(wanted)}::json) AS wanted("taskId" text, hypothesis text),
      unnest(ARRAY[false, true]) AS "inResearch",
      LATERAL (
        SELECT revision."createdAt", revision.number, revision.origin
        FROM "Verdict" entry JOIN "Revision" revision ON revision.id = entry."revisionId"
        WHERE entry."taskId" = wanted."taskId" AND entry.hypothesis = wanted.hypothesis
          AND (entry.iteration IS NOT NULL) = "inResearch"
        ORDER BY entry.id LIMIT 1
      ) arrival`;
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
