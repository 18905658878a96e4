import { isUnsettled } from "../current-status";
import { afterId, type IdReader } from "../ids";
import { isBlank, isNothing, isPlaceholder } from "../markdown/inline";
import type { Outline, PassageBlock } from "../markdown/outline";
import type { Row } from "../markdown/tables";
import type { HypothesisFact, VerdictFact } from "../types";
import type { Warn } from "../yaml";
import { surplusOf, textAt, valueAt } from "./columns";
import { fromNumberedList, fromPassages, fromSummary, verdictOfGroup } from "./hypothesis-prose";
import {
  hypothesisTables,
  idReaderOf,
  idsOfRow,
  type HypothesisTable,
  type Source,
} from "./hypothesis-tables";
import { warnOfContradiction, warnOfMissingVerdict, warnOfUnreadLines } from "./hypothesis-warnings";
import {
  explanationIn,
  isUnchanged,
  isSettledByHand,
  isVerdict,
  opensWithStatus,
  statusOf,
  verdictOf,
} from "./status";

function verdictInRow(layout: HypothesisTable, row: Row, warn: Warn): VerdictFact | null {
  const { table, id, status, earlier, evidence } = layout;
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
  if (status === undefined) return verdictOfGroup(table.section, reasons);
  if (!cell) warn(row.line, "This row ends before its status, so it gives no verdict.");
  if (!verdict) return null;
  // A stray pipe before the status would have pushed the real one further right.
  const isAmbiguous = row.cells
    .slice(status + 1, status + 1 + surplus)
    .some(({ text }) => opensWithStatus(text));
  const isShifted =
    row.cells.length < table.header.length &&
    (!opensWithStatus(verdict.label) || isVerdict(valueAt(row, layout.statement) ?? ""));
  if (isAmbiguous || isShifted) return { ...verdict, status: "unknown", sure: false };
  return isUnchanged(verdict.label)
    ? { ...verdict, status: statusOf(valueAt(row, earlier) ?? "open") }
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

/** Of several tables, the one with more weight counts, then the later one. */
function fromTables(layouts: HypothesisTable[], warn: Warn) {
  const facts = new Map<string, HypothesisFact>();
  const weights = new Map<string, number>();
  for (const layout of layouts.toSorted((a, b) => a.weight - b.weight))
    for (const fact of fromTable(layout, warn)) {
      const known = facts.get(fact.id);
      const isPeer = weights.get(fact.id) === layout.weight;
      // Between two tables of equal standing, only a person can tell which is right.
      if (
        known &&
        warnOfContradiction(known, fact, warn) &&
        isPeer &&
        known.verdict?.cell !== null &&
        fact.verdict
      )
        fact.verdict = { ...fact.verdict, sure: isSettledByHand(fact.verdict.label) };
      const taken = known && holdsOut(known, fact, isPeer) ? known : fact;
      const [first, second] = isPeer ? [known, fact] : [fact, known];
      facts.set(fact.id, { ...taken, statement: first?.statement || (second?.statement ?? "") });
      if (taken === fact) weights.set(fact.id, layout.weight);
    }
  return facts;
}

/** Outside the section on hypotheses, only a heading is an entry. A line is as likely a plan, a checklist or a recap. */
const isFindingOnOne = ({ type, section: { topic = "findings" } }: PassageBlock) =>
  type === "heading" && (topic === "findings" || topic === "verdict");

const isCaseForResearch = ({ section: { heading } }: PassageBlock) =>
  (heading?.level ?? 0) > 1 &&
  /^\P{L}*(?:(?:key|обоснование) )?(?:research|assumption|исследован|допущени|предположени)/iu.test(
    heading?.text ?? "",
  );
const isJudged = ({ verdict }: HypothesisFact) => verdict !== null && verdict.status !== "unknown";

/** The prose of the section on hypotheses: what opens with an id, or else its numbered list. */
function fromOwnSection(
  outline: Outline,
  source: Source,
  read: IdReader,
  tabled: Map<string, HypothesisFact>,
) {
  const named = fromPassages(outline, read, ({ section }) => section.topic === "hypotheses");
  if (named.length > 0) return named;
  const numbered = fromNumberedList(outline);
  // Unless a table gives those ids to the same statements, a list beside it is about something else.
  const isOther = ({ id, statement }: HypothesisFact) =>
    !tabled.has(id) || (tabled.get(id)?.statement || statement) !== statement;
  if (tabled.size > 0 && numbered.some(isOther)) return [];
  return source === "hl" ? numbered : numbered.filter(isJudged);
}

/** Tables have the last word. Lists, headings and the closing summary fill their gaps. */
export function readHypotheses(outline: Outline, source: Source, warn: Warn): HypothesisFact[] {
  const read = idReaderOf(outline);
  const layouts = hypothesisTables(outline, source, read);
  const facts = fromTables(layouts, warn);
  const fill = (found: HypothesisFact[]) => {
    for (const fact of found) {
      const known = facts.get(fact.id);
      const taken = !known || (!known.verdict && fact.verdict) ? fact : known;
      facts.set(fact.id, { ...taken, statement: known?.statement || fact.statement });
    }
  };
  const listed = fromOwnSection(outline, source, read, facts);
  if (source === "hl") {
    const stated = facts.size + listed.length > 0 ? listed : fromPassages(outline, read, isCaseForResearch);
    // A row without a status is open, whatever the prose around it weighs up.
    fill(stated.filter(({ id }) => !facts.has(id)));
  } else {
    for (const fact of listed) warnOfContradiction(fact, facts.get(fact.id) ?? fact, warn);
    fill(listed);
    fill([...fromSummary(outline, read), ...fromPassages(outline, read, isFindingOnOne).filter(isJudged)]);
  }
  const all = [...facts.values()];
  const hasWarned = warnOfUnreadLines(outline, read, all, warn);
  if (source === "res") warnOfMissingVerdict(outline, layouts, all, hasWarned, warn);
  return all;
}
