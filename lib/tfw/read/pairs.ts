import type { Block, Outline, TableBlock } from "../markdown/outline";
import type { Row } from "../markdown/tables";
import type { Choice, PairFact } from "../types";
import type { Warn } from "../yaml";
import { columnsNamed, columnsOf, findColumn, idColumn, nameOf, surplusOf, textAt, valueAt } from "./columns";
import { ALTERNATIVE, DIMENSION } from "./dimensions";
import { answerIn, anyWord, fold, NEGATION } from "./wording";

export const REASON =
  /^(?:why|reason|rationale|(?:eliminat|killed|incompatib)\S* (?:by|reason|because)|почему|причина|обоснование)/i;
const FITS =
  anyWord(`(?<!(?:not|n't|never|cannot|не) (?:be )?)(?:compatible|allowed|fine|ok(?:ay)?|coexists?|✅|✓
  |(?:works?|fits?|go(?:es)?|well|good|safe) together|совместим\\p{L}*|допустим\\p{L}*|сочета[ею]тся|работают вместе)
  |(?:no|not an?|нет) (?:conflict|clash|problem|issue|конфликт|проблем)\\p{L}*|not incompatible`);
const CLASHES = /incompatib|not compatible|conflict|clash|не ?совмест|конфликт/i;
/** A column that says of each pair whether it clashes. */
const CHECK =
  /^(?:(?:in)?compatible|conflicts?|clash(?:es)?|verdict|result|status|(?:не)?совместим\p{L}*|конфликт|вердикт|итог|статус)\??$/iu;
const BETWEEN = / (?:[×✕✗+↔⊥x]|vs\.?) /u;
const UNREAD =
  "This is not read as an incompatible pair. If it is one, write it as: D1 = memory × D2 = by tag — reason.";

/** "Pairwise" alone may head a comparison. */
const listsIncompatible = ({ section }: Block) =>
  section.topic === "pairs" && CLASHES.test(section.heading?.text ?? "");

/** Which columns hold what, if this is a table of pairs. Without `values`, a side reads "Dimension = value". */
export function pairLayout(table: TableBlock) {
  const reason = findColumn(table, REASON) ?? findColumn(table, CLASHES);
  const named = columnsNamed(table, DIMENSION);
  const others = columnsOf(table).filter((column) => column !== reason && column !== idColumn(table));
  const areSides =
    listsIncompatible(table) &&
    reason !== undefined &&
    others.length === 2 &&
    findColumn(table, /config|конфиг|\?|pair|пара/i) === undefined;
  const [first, second] = named.length > 1 ? named : areSides ? others : [];
  if (first === undefined || second === undefined) return undefined;
  return { first, second, reason, values: named.length > 1 ? columnsNamed(table, ALTERNATIVE) : [] };
}

/** "Store = memory", "D1: memory", "D1 (memory)", or the alternative alone. */
function choiceOf(side: string): Choice {
  const [, dimension = "", value = side] =
    /^(.*?) ?[=:] ?([^=:]*)$/.exec(side) ?? /^(D\d+) \((.*)\)$/.exec(side) ?? [];
  return { dimension, value };
}

/** After a denial, "fine" is more likely about something else: "no index, which is fine for disks". */
const soundsFitting = (reason: string) =>
  FITS.test(NEGATION.test(fold(reason)) ? fold(reason).split(/[.;—]/, 1).join() : fold(reason));

/** Pairs have no guesses, so one that is not whole, or that sounds as if it went together, is left to a warning. */
function pair(
  [a, b, third]: Choice[],
  reason: string,
  line: number,
  warn: Warn,
  clashes = !soundsFitting(reason),
): PairFact[] {
  if (a?.value && b?.value && !third && clashes) return [{ a, b, reason, line }];
  warn(line, UNREAD);
  return [];
}

/** Whether a cell says that its pair clashes. A tick, a yes or a no answers `question`, the name of its column. */
function saysClash(wording: string, question: string) {
  const answer = answerIn(wording);
  if (answer !== undefined) return answer === CLASHES.test(question);
  return FITS.test(fold(wording)) ? false : CLASHES.test(wording) || undefined;
}

/** A table may list the pairs that clash, check every pair, or list those that do go together. */
function fromTable(table: TableBlock, lead: string, warn: Warn): PairFact[] {
  const layout = pairLayout(table);
  const reason = layout?.reason ?? findColumn(table, REASON);
  const clashAt = (row: Row, column: number) => saysClash(textAt(row, column), nameOf(table, column));
  const check = columnsNamed(table, CHECK).find((column) =>
    table.rows.some((row) => clashAt(row, column) !== undefined),
  );
  const both = findColumn(table, /^(?:pair|combination|пара|сочетани)/i);
  const isListed = listsIncompatible(table) && findColumn(table, /^(?:config|конфиг)/i) === undefined;
  const isChecked = check !== undefined && ["pairs", "consistency"].includes(table.section.topic ?? "");
  if (!layout && (both === undefined || !(isListed || isChecked)))
    return isListed ? pair([], "", table.line, warn) : [];
  const titles = [nameOf(table, reason ?? -1), lead.split(". ").at(-1), table.section.heading?.text];
  const listsFitting =
    titles.map((title) => saysClash(`for ${title}`, "")).find((says) => says !== undefined) === false;
  return table.rows.flatMap((row) => {
    const isSkipped = check === undefined ? listsFitting : clashAt(row, check) === false;
    if (isSkipped || !valueAt(row, layout?.first ?? both) || row.cells[layout?.first ?? 0]?.inline.withdrawn)
      return [];
    surplusOf(table, row, warn);
    const side = (dimension: number, value?: number) =>
      value === undefined
        ? choiceOf(textAt(row, dimension))
        : { dimension: textAt(row, dimension), value: textAt(row, value) };
    const sides = layout
      ? [side(layout.first, layout.values[0]), side(layout.second, layout.values[1])]
      : textAt(row, both).split(BETWEEN).map(choiceOf);
    const clashes = check === undefined ? undefined : clashAt(row, check) === true;
    return pair(sides, valueAt(row, reason) ?? "", row.line, warn, clashes);
  });
}

/** Pairs in tables, and in items such as "D1 = memory × D2 = by tag — no index". */
export const readPairs = ({ blocks }: Outline, warn: Warn): PairFact[] =>
  blocks.flatMap((block, at) => {
    const above = blocks[at - 1];
    if (block.type === "table") return fromTable(block, above?.type === "text" ? above.text : "", warn);
    const { type, text, line, level, struck } = block;
    const isRemark = /^(?:none|no |нет |\{)/i.test(text) || (level > 1 && !BETWEEN.test(text));
    if (type !== "item" || !listsIncompatible(block) || struck || isRemark) return [];
    const [sides = "", ...reason] = text.split(/ [—–→-] /);
    return pair(
      sides.split(BETWEEN).map(choiceOf),
      reason.join(" — "),
      line,
      warn,
      !soundsFitting(text.includes("✅") ? "✅" : reason.join() || text),
    );
  });
