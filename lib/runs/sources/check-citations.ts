import { listSources, withTexts } from "@/lib/sources/store/load-sources";
import { checkCitations } from "@/lib/tfw/evidence/check-quote";
import { citationsIn, type Citation } from "@/lib/tfw/evidence/citations";
import type { RunRow } from "../run-row";
import { isOwn } from "./renumber";
import { readSourcesOfRun, type RunSource } from "./sources-of-run";

/** A text's citations, checked against the sources as this run sees them. Only the cited sources are read. */
export async function checkCitationsOfRun(run: RunRow, text: string) {
  const citations = citationsIn(text, { hasSources: run.has.sources || run.has.pages });
  const taskOf = (citation: Citation) =>
    isOwn(citation, run.task.key) ? run.task.key : (citation.task ?? "");
  const byTask = new Map<string, RunSource[]>();
  for (const task of new Set(citations.map(taskOf))) {
    const ids = [...new Set(citations.filter((one) => taskOf(one) === task).map(({ source }) => source))];
    byTask.set(
      task,
      await (task === run.task.key ? readSourcesOfRun(run, ids) : otherSources(run, task, ids)),
    );
  }
  const sourceOf = (citation: Citation) =>
    byTask.get(taskOf(citation))?.find(({ id }) => id === citation.source);
  return checkCitations(citations, (citation) => sourceOf(citation)?.text).map((checked) => ({
    ...checked,
    cited: sourceOf(checked),
  }));
}

export type RunCitation = Awaited<ReturnType<typeof checkCitationsOfRun>>[number];

async function otherSources({ projectId }: RunRow, task: string, ids: string[]): Promise<RunSource[]> {
  const listed = (await listSources(projectId, task)).filter(({ id }) => ids.includes(id));
  return (await withTexts(listed)).map((source) => ({ ...source, key: source.revisionId }));
}
