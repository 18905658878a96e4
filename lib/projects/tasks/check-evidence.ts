import { query } from "@/lib/core/db/sql";
import { groupBy } from "@/lib/core/group-by";
import { holderOf, keyOfQuotation, nameOfSource } from "@/lib/tfw/evidence/citations";
import { writeGone, type GonePassage } from "@/lib/tfw/evidence/gone-file";
import { hasFailed, type QuoteCheck } from "@/lib/tfw/evidence/results";
import { gonePath } from "@/lib/tfw/evidence/source-path";
import { citationsOfVerdicts, withCitations } from "@/lib/tfw/evidence/verdict-citations";
import { checkInRevisions, lookUpSources } from "../documents/stored-sources";
import type { LoadedTask, StoredCheck, StoredTask } from "./load-task";

/** The other tasks whose sources a task's documents cite. */
export function tasksCitedBy({ key, documents }: LoadedTask): string[] {
  const holders = documents.flatMap(({ facts }) => facts.citations ?? []).map((each) => holderOf(each, key));
  return [...new Set(holders)].filter((holder) => holder !== key);
}

/** The ids of the tasks that cite a source of one of these. */
export async function tasksCiting(projectId: string, taskIds: string[]): Promise<string[]> {
  if (taskIds.length === 0) return [];
  const citing = await query<{ id: string }>`
    SELECT id FROM "Task" WHERE "projectId" = ${projectId}
      AND "citedTasks" && ARRAY(SELECT key FROM "Task" WHERE id = ANY(${taskIds}::text[]))`;
  return citing.map(({ id }) => id);
}

/** A task's quotations by source. Only those that are new, or whose source has a new revision, are due for a check. */
function planChecks(task: LoadedTask, sourceOf: Awaited<ReturnType<typeof lookUpSources>>) {
  const known = new Map(task.checks.map((check) => [keyOfQuotation(check), check]));
  const quotations = new Map(citationsOfVerdicts(task).map((each) => [keyOfQuotation(each), each]));
  const sources = [...groupBy(quotations.values(), nameOfSource)].map(([name, cited]) => {
    const source = sourceOf(holderOf(cited[0], task.key), cited[0].source);
    const revisionId = source.current?.revisionId;
    const kept: StoredCheck[] = [];
    const due = cited.filter((each) => {
      const check = known.get(keyOfQuotation(each));
      const holds = check?.revisionId === (revisionId ?? null);
      if (holds) kept.push(check);
      return !holds;
    });
    return { name, source, revisionId, kept, due, quotes: due.map(({ quote }) => quote) };
  });
  return { task, known, sources };
}

type Plan = ReturnType<typeof planChecks>;

async function recordChecks({ known, sources }: Plan, resultsOf: Map<object, QuoteCheck[] | undefined>) {
  const checks: StoredCheck[] = [];
  const lost: GonePassage[] = [];
  for (const planned of sources) {
    const { name, source, kept, due } = planned;
    const { revisionId = null, details } = source.current ?? {};
    const results = resultsOf.get(planned) ?? [];
    checks.push(...kept);
    const newlyFailed: string[] = [];
    for (const [index, citation] of due.entries()) {
      const { task: holder, source: id, quote } = citation;
      const result = results[index]?.result ?? "no-source";
      checks.push({ task: holder, source: id, quote, result, disputed: details?.disputed, revisionId });
      // One that had failed before has been looked for in every earlier copy already.
      const before = known.get(keyOfQuotation(citation));
      if (quote && hasFailed(result) && !(before && hasFailed(before.result))) newlyFailed.push(quote);
    }
    for (const quote of (await source.findInEarlierCopies(newlyFailed)).keys())
      lost.push({ source: name, quote });
  }
  // Sorted, so that what is stored does not depend on which of them were due.
  return { checks: checks.sort((a, b) => (keyOfQuotation(a) < keyOfQuotation(b) ? -1 : 1)), lost };
}

function recordGone({ folder, documents }: LoadedTask, lost: GonePassage[]) {
  const recorded = documents.flatMap(({ facts }) => facts.gone ?? []);
  const keys = new Set(recorded.map(keyOfQuotation));
  const added = lost.filter((passage) => !keys.has(keyOfQuotation(passage)));
  return folder && added.length > 0
    ? [{ path: gonePath(folder), content: writeGone([...recorded, ...added]) }]
    : [];
}

/**
 * Brings the checks of these tasks' verdicts up to date, and gives the files to write for passages that have gone.
 * Tasks whose verdicts cite nothing cost no statement.
 */
export async function checkEvidence(projectId: string, loaded: StoredTask[]) {
  const holders = loaded.flatMap(({ task }) =>
    citationsOfVerdicts(task).map((each) => holderOf(each, task.key)),
  );
  const sourceOf = await lookUpSources(projectId, holders);
  const plans = loaded.map(({ row, task }) => ({ row, ...planChecks(task, sourceOf) }));
  const sources = plans.flatMap((plan) => plan.sources);
  const results = await checkInRevisions(sources);
  const resultsOf = new Map(sources.map((planned, index) => [planned, results[index]]));
  const tasks: StoredTask[] = [];
  const writes = [];
  for (const { row, ...plan } of plans) {
    const { task } = plan;
    const { checks, lost } = await recordChecks(plan, resultsOf);
    const hypotheses = checks.length ? withCitations(task, task.documents, checks) : task.hypotheses;
    tasks.push({ row, task: { ...task, checks, hypotheses } });
    writes.push(...recordGone(task, lost));
  }
  return { tasks, writes };
}
