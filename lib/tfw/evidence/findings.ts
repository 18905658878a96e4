import { idsIn, REFERENCE, resolveReference } from "../references";
import { readOutline } from "../markdown/outline";
import { readFindings } from "../read/findings";
import type { RecordFact, TaskModel, TaskRecord, Verdict } from "../types";
import { citationsIn, type Citation } from "./citations";
import { isFound, type QuoteCheck } from "./results";

type Lines = Pick<RecordFact, "line" | "lastLine">;
export type Finding = TaskRecord & { iteration: number };

export const holdsLine = ({ line: first, lastLine = first }: Lines, line: number) =>
  first <= line && line <= lastLine;

/** A finding's whole Markdown, from the text of its document. */
export const textOfFinding = (document: string, { line, lastLine = line }: Lines) =>
  document
    .split(/\r\n?|\n/, lastLine)
    .slice(line - 1)
    .join("\n")
    .trim();

/** An id inside a quotation is the source's word, not a reference. */
const withoutCitations = (text: string) =>
  citationsIn(text).reduce(
    (rest, { start, end }) => rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end),
    text,
  );

/** The findings that a verdict's evidence names, as in "G1, G3–G5". None is from a later iteration. */
export function findingsNamedBy(
  task: Pick<TaskModel, "hypotheses" | "iterations">,
  { label, evidence, iteration }: Pick<Verdict, "label" | "evidence" | "iteration">,
): Finding[] {
  const text = withoutCitations(`${label} ${evidence}`);
  const written = text.match(REFERENCE) ?? [];
  const writtenIds = new Set(written.flatMap(idsIn));
  const findings = new Map<TaskRecord, Finding>();
  for (const reference of [...written, ...idsIn(text).filter((id) => !writtenIds.has(id))]) {
    const [target] = resolveReference(task, reference, { iteration });
    if (
      target?.type === "record" &&
      target.item.kind === "finding" &&
      target.iteration <= (iteration ?? Infinity)
    )
      findings.set(target.item, { ...target.item, iteration: target.iteration });
  }
  return [...findings.values()];
}

/** How well a stage's text is evidenced. `citations` are the text's own, checked. */
export function countEvidence(text: string, citations: (Pick<Citation, "line" | "quote"> & QuoteCheck)[]) {
  const findings = readFindings(readOutline(text), "Finding");
  const ofSources = citations.filter(({ result }) => result !== "no-source");
  const uncited = findings.filter((finding) => !ofSources.some(({ line }) => holdsLine(finding, line)));
  const quotations = citations.filter(({ quote }) => quote);
  return {
    findings: findings.length,
    citedFindings: findings.length - uncited.length,
    quotations: quotations.length,
    quotationsFound: quotations.filter(({ result }) => isFound(result)).length,
    uncited,
  };
}
