import { isUnsettled } from "../current-status";
import { afterId } from "../ids";
import { isBlank, isNothing, isPlaceholder } from "../markdown/inline";
import type { Block, Outline } from "../markdown/outline";
import type { Row } from "../markdown/tables";
import type { HypothesisFact, VerdictFact } from "../types";
import type { Warn } from "../yaml";
import { surplusOf, textAt, valueAt } from "./columns";
import { isDecisive } from "./guess-status";
import { fromSection, fromSummary } from "./hypothesis-prose";
import {
  hypothesisTables,
  idReaderOf,
  idsOfRow,
  type HypothesisFile,
  type HypothesisTable,
} from "./hypothesis-tables";
import { onlyMarked, unjudged, warnOfProse, warnOfUnread } from "./hypothesis-warnings";
import { explanationIn, isSettledByHand, isUnchanged, opensWithStatus, statusOf, verdictOf } from "./status";

function verdictInRow(layout: HypothesisTable, row: Row, warn: Warn): VerdictFact | null {
  const { table, id, status = -1, evidence } = layout;
  const [cell, surplus] = [row.cells[status], surplusOf(table, row, warn)];
  const label =
    !cell || cell.inline.withdrawn || (isBlank(cell.text) && !opensWithStatus(cell.text)) ? "" : cell.text;
  const isStruck = row.cells[id]?.inline.withdrawn;
  const reasons = valueAt(row, evidence) ?? explanationIn(label);
  const verdict = {
    ...verdictOf(label, reasons, layout.isPlain && !isStruck),
    cell: cell && !table.readOnly ? status : null,
  };
  if (isSettledByHand(label)) return verdict;
  if (isStruck && isUnsettled(verdict.status)) return { ...verdict, status: "dropped", label: "struck out" };
  if (!cell && status >= 0) warn(row.line, "This row ends before its status, so it gives no verdict.");
  if (!label) return null;
  // A stray pipe before the status would have pushed the real one to the right, and a missing one to the left.
  const isShifted =
    row.cells.slice(status + 1, status + 1 + surplus).some(({ text }) => opensWithStatus(text)) ||
    (row.cells.length < table.header.length &&
      (!verdict.sure || verdictOf(textAt(row, layout.statement)).sure));
  if (isShifted) return { ...verdict, status: "unknown", sure: false };
  return isUnchanged(label)
    ? { ...verdict, status: statusOf(valueAt(row, layout.earlier) ?? "open") }
    : verdict;
}

function fromTable(layout: HypothesisTable, warn: Warn): HypothesisFact[] {
  const seen = new Set<string>();
  const facts = layout.table.rows.flatMap((row) => {
    const found = idsOfRow(layout, row);
    const stated = textAt(row, layout.statement);
    if (isPlaceholder(stated)) return [];
    if (!found) {
      if (row.cells.filter(({ text }) => !isBlank(text)).length > 1)
        warn(row.line, "This row has no hypothesis id, such as H1, so it is left out.");
      return [];
    }
    const statement = layout.statement === layout.id ? afterId(found.rest) : isNothing(stated) ? "" : stated;
    const verdict = verdictInRow(layout, row, warn);
    return found.ids.map((id) => {
      if (seen.has(id)) warn(row.line, `${id} is in this table twice. The later row counts.`);
      seen.add(id);
      return { id, statement, verdict, line: row.line };
    });
  });
  return [...new Map(facts.map((fact) => [fact.id, fact])).values()];
}

const isSettled = ({ verdict }: HypothesisFact) => verdict !== null && !isUnsettled(verdict.status);

/** Whether a verdict holds out against a row that is read after it: a plan, a remark, or a table never brought up to date. */
function holdsOut(known: HypothesisFact, fact: HypothesisFact, isPeer: boolean) {
  if (!fact.verdict) return true;
  if (isSettledByHand(fact.verdict.label)) return false;
  const isStale = known.line > fact.line && fact.verdict.status !== "deferred";
  return isSettled(known) && !isSettled(fact) && (isPeer || isStale);
}

/** Warns if one place confirms what the other refutes. Returns whether it did. */
function warnOfContradiction({ id, line, verdict }: HypothesisFact, counting: HypothesisFact, warn: Warn) {
  const [here, there] = [verdict?.status, counting.verdict?.status];
  if (!isDecisive(here) || !isDecisive(there) || here === there) return false;
  warn(line, `${id} is ${here} here, but ${there} in line ${counting.line}, which counts.`);
  return true;
}

/** Of several tables, the one with more weight counts, then the later one. */
function fromTables(layouts: HypothesisTable[], warn: Warn) {
  const facts = new Map<string, HypothesisFact>();
  const weights = new Map<string, number>();
  for (const layout of layouts.toSorted((a, b) => a.weight - b.weight))
    for (const fact of fromTable(layout, warn)) {
      const known = facts.get(fact.id);
      const isPeer = weights.get(fact.id) === layout.weight;
      const isContradicted = known && warnOfContradiction(known, fact, warn);
      // Between two tables of equal standing, only a person can tell which is right.
      if (isContradicted && isPeer && known.verdict?.cell !== null && fact.verdict)
        fact.verdict.sure = isSettledByHand(fact.verdict.label);
      const taken = known && holdsOut(known, fact, isPeer) ? known : fact;
      const [first, second] = isPeer ? [known, fact] : [fact, known];
      facts.set(fact.id, { ...taken, statement: first?.statement || (second?.statement ?? "") });
      if (taken === fact) weights.set(fact.id, layout.weight);
    }
  return facts;
}

/** Tables have the last word. Lists, headings and the closing summary fill their gaps. */
export function readHypotheses(outline: Outline, fileKind: HypothesisFile, warn: Warn): HypothesisFact[] {
  const read = idReaderOf(outline);
  const layouts = hypothesisTables(outline, fileKind, read);
  const facts = fromTables(layouts, warn);
  const isRes = fileKind === "res";
  const listed = fromSection(outline, read, facts.size > 0);
  for (const fact of [...listed, ...(isRes ? fromSummary(outline, read) : [])]) {
    const known = facts.get(fact.id) ?? fact;
    facts.set(fact.id, {
      ...(known.verdict || !fact.verdict ? known : fact),
      statement: known.statement || fact.statement,
    });
  }
  const all = [...facts.values()];
  const tables = new Set<Block>(layouts.map(({ table }) => table));
  const others = outline.blocks.filter((block) => !tables.has(block));
  warnOfUnread(others, read, all, warn);
  if (isRes && all.length > 0) warnOfProse(others, facts, warn);
  for (const { id, line } of isRes ? unjudged(outline, layouts, all) : onlyMarked(outline, all))
    warn(line, `No verdict could be read for ${id}. Use a table with the columns #, Hypothesis and Status.`);
  return all;
}
