import { isUnsettled } from "../current-status";
import { afterId, type IdReader } from "../ids";
import { isBlank, isNothing, isPlaceholder } from "../markdown/inline";
import type { Block, Outline } from "../markdown/outline";
import type { Row } from "../markdown/tables";
import type { HypothesisFact, VerdictFact } from "../types";
import type { Warn } from "../yaml";
import { surplusOf, textAt, valueAt } from "./columns";
import { entriesOf, numberedEntries, type Wanted } from "./entries";
import { fromEntry, fromSummary } from "./hypothesis-prose";
import {
  hypothesisTables,
  idReaderOf,
  idsOfRow,
  type HypothesisTable,
  type HypothesisFile,
} from "./hypothesis-tables";
import { markedAmong, warnOfContradiction, warnOfUnread } from "./hypothesis-warnings";
import {
  explanationIn,
  isSettledByHand,
  isUnchanged,
  isVerdict,
  opensWithStatus,
  statusOf,
  verdictOf,
} from "./status";

const LIST_HEADING = /^\P{L}*(?:(?!new|нов)\p{L}+ )?(?:hypotheses|гипотез[ыа])(?:$|:| \(| to | для )/iu;

const noVerdictFor = (id: string) =>
  `No verdict could be read for ${id}. Use a table with the columns #, Hypothesis and Status.`;

function verdictInRow(layout: HypothesisTable, row: Row, warn: Warn): VerdictFact | null {
  const { table, id, status, evidence } = layout;
  const surplus = surplusOf(table, row, warn);
  const cell = status === undefined ? undefined : row.cells[status];
  const label =
    cell && !cell.inline.withdrawn && (/^(?:n\/a|нет)$/i.test(cell.text) || !isBlank(cell.text)) && cell.text;
  const reasons = valueAt(row, evidence) ?? explanationIn(label || "");
  const place = { cell: cell && !table.readOnly ? (status ?? null) : null };
  const verdict = label ? { ...verdictOf(label, reasons, layout.isPlain), ...place } : null;
  if (verdict && isSettledByHand(verdict.label)) return verdict;
  if (row.cells[id]?.inline.withdrawn && (!verdict || verdict.status === "open"))
    return { status: "dropped", sure: false, ...place, label: "struck out", evidence: reasons };
  if (status === undefined) return null;
  if (!cell) warn(row.line, "This row ends before its status, so it gives no verdict.");
  if (!verdict) return null;
  // A stray pipe before the status would have pushed the real one further right.
  const pushedRight = row.cells.slice(status + 1, status + 1 + surplus);
  const isAmbiguous = pushedRight.some(({ text }) => opensWithStatus(text));
  const isShifted =
    row.cells.length < table.header.length &&
    (!opensWithStatus(verdict.label) || isVerdict(valueAt(row, layout.statement) ?? ""));
  if (isAmbiguous || isShifted) return { ...verdict, status: "unknown", sure: false };
  const before = isUnchanged(verdict.label) && statusOf(valueAt(row, layout.earlier) ?? "open");
  return before ? { ...verdict, status: before } : verdict;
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

/** Hypotheses written without a table: their section's entries with an id, or else its numbered list. */
function fromSection(outline: Outline, read: IdReader, hasTable: boolean) {
  const named = entriesOf(outline, read, ({ section }) => section.topic === "hypotheses");
  if (named.length > 0 || hasTable) return named.flatMap(fromEntry);
  const isOwn: Wanted = ({ section }) => LIST_HEADING.test(section.heading?.text ?? "");
  return numberedEntries(outline, "H", isOwn).flatMap(fromEntry);
}

/** Elsewhere in a RES, only a heading with a verdict is an entry. A line is as likely a plan, a checklist or a recap. */
const fromHeadings = (outline: Outline, read: IdReader) =>
  entriesOf(outline, read, ({ type, section }) => type === "heading" && section.topic !== "hypotheses")
    .flatMap(fromEntry)
    .filter(({ verdict }) => verdict && verdict.status !== "unknown");

/** Among other verdicts, a status left blank is the author's choice, and so is a list of new hypotheses. */
function owingVerdicts(facts: HypothesisFact[], { blocks }: Outline, layouts: HypothesisTable[]) {
  const excused = [
    ...layouts.flatMap(({ table, status }) => (status === undefined ? [] : table)),
    ...blocks.filter(({ section }) => /new|propos|нов/i.test(section.heading?.text ?? "")),
  ].flatMap((block) => (block.type === "table" ? block.rows.map(({ line }) => line) : block.line));
  const lines = new Set(facts.some(({ verdict }) => verdict) ? excused : []);
  return facts.filter(({ line }) => !lines.has(line));
}

/** Tables have the last word. Lists, headings and the closing summary fill their gaps. */
export function readHypotheses(outline: Outline, fileKind: HypothesisFile, warn: Warn): HypothesisFact[] {
  const read = idReaderOf(outline);
  const layouts = hypothesisTables(outline, fileKind, read);
  const facts = fromTables(layouts, warn);
  const listed = fromSection(outline, read, facts.size > 0);
  const isRes = fileKind === "res";
  if (isRes) for (const fact of listed) warnOfContradiction(fact, facts.get(fact.id) ?? fact, warn);
  // In an HL, a row without a status is open, whatever the prose around it weighs up.
  const others = isRes
    ? [...listed, ...fromSummary(outline, read), ...fromHeadings(outline, read)]
    : listed.filter(({ id }) => !facts.has(id));
  for (const fact of others) {
    const known = facts.get(fact.id);
    const taken = !known || (!known.verdict && fact.verdict) ? fact : known;
    facts.set(fact.id, { ...taken, statement: known?.statement || fact.statement });
  }
  const all = [...facts.values()];
  const tables = new Set<Block>(layouts.map(({ table }) => table));
  const untabled = outline.blocks.filter((block) => !tables.has(block));
  warnOfUnread(untabled, read, all, warn);
  const judged = new Set(listed.flatMap(({ id, verdict }) => (verdict?.sure ? id : [])));
  const owing = new Set(isRes ? owingVerdicts(all, outline, layouts) : markedAmong(all, outline.blocks));
  for (const fact of all)
    if (!fact.verdict && (owing.has(fact) || judged.has(fact.id))) warn(fact.line, noVerdictFor(fact.id));
  return all;
}
