import type { Outline, Passage, Section, TableBlock } from "../markdown/outline";
import type { Row } from "../markdown/tables";
import type { Choice, PairFact } from "../types";
import type { Warn } from "../yaml";
import { columnsNamed, columnsOf, findColumn, idColumn, nameOf, surplusOf, textAt, valueAt } from "./columns";
import { ALTERNATIVE, DIMENSION } from "./dimensions";
import { NEGATION } from "./wording";

export const REASON =
  /^(?:why|reason|rationale|(?:eliminat|killed|incompatib)\S* (?:by|reason|because)|почему|причина|обоснование)/i;
const FITS = /(?<!not |не |\p{L})(?:compatible|совместим|allowed|допустим|(?:work|fit|go)s? together)/iu;
const CLASHES = /incompatib|not compatible|conflict|clash|не ?совмест|конфликт/i;
/** A column that says of each pair whether it clashes. */
const CHECK =
  /^(?:(?:in)?compatible|conflicts?|clash(?:es)?|verdict|result|status|(?:не)?совместим\p{L}*|конфликт|вердикт|итог|статус)\??$/iu;
const BETWEEN = / (?:[×✕✗+↔⊥x]|vs\.?) /u;
const UNREAD = "If this is an incompatible pair, write it as: D1 = memory × D2 = by tag — reason.";

/** "Pairwise" alone may head a comparison. */
const listsIncompatible = ({ topic, heading }: Section) =>
  topic === "pairs" && /incompatib|несовмест/i.test(heading?.text ?? "");

/** Which columns hold what, if this is a table of pairs. Without `values`, a side reads "Dimension = value". */
export function pairLayout(table: TableBlock) {
  const reason = findColumn(table, REASON) ?? findColumn(table, CLASHES);
  const [first, second] = columnsNamed(table, DIMENSION);
  if (first !== undefined && second !== undefined)
    return { first, second, reason, values: columnsNamed(table, ALTERNATIVE) };
  if (!listsIncompatible(table.section) || reason === undefined) return undefined;
  const [a, b, third] = columnsOf(table).filter((column) => column !== reason && column !== idColumn(table));
  const areSides =
    a !== undefined &&
    b !== undefined &&
    third === undefined &&
    findColumn(table, /config|конфиг|\?|pair|пара/i) === undefined;
  return areSides ? { first: a, second: b, reason, values: [] } : undefined;
}

/** "Store = memory", "D1: memory", "D1 (memory)", or the alternative alone. */
function choiceOf(side: string): Choice {
  const [, dimension = "", value = side] =
    /^(.*?) ?[=:] ?([^=:]*)$/.exec(side) ?? /^(D\d+) \((.*)\)$/.exec(side) ?? [];
  return { dimension, value };
}

/** "D1 = memory × D2 = by tag — no index". */
function fromText(text: string, line: number, warn: Warn): PairFact[] {
  const [sides = "", ...reason] = text.split(/ [—–→-] /);
  const [a, b, third] = sides.split(BETWEEN);
  if (a && b && !third) return [{ a: choiceOf(a), b: choiceOf(b), reason: reason.join(" — "), line }];
  warn(line, UNREAD);
  return [];
}

const saysFit = (text: string) =>
  FITS.test(text) && !CLASHES.test(text) && !NEGATION.test(text.toLowerCase());

/** Whether a wording says that a pair clashes. A tick, a yes or a no answers `question`, the name of its column. */
function saysClash(wording: string, question = "") {
  const opening = wording.split(/[,;:.(—]/)[0] ?? "";
  if (/^\P{L}*(?:no (?:conflict|clash)|not incompatible|нет конфликт|ok$)/iu.test(opening)) return false;
  if (/^\P{L}*(?:incompatible|not compatible|conflict|не ?совмест|конфликт)/iu.test(opening)) return true;
  if (/^\P{L}*(?:compatible|совместимы?)$/iu.test(opening.trim())) return false;
  const [, yes, no] = /^(?:([✅✓✔]|yes\b|да$)|([❌✗✘]|no\b|нет))/iu.exec(opening.trim()) ?? [];
  return question && (yes ?? no) ? Boolean(yes) === CLASHES.test(question) : undefined;
}

/** The rows of a table whose pairs clash. It may check every pair, or list those that do go together. */
function clashingRows(table: TableBlock, lead: string, warn: Warn): Row[] {
  const columns = columnsNamed(table, CHECK);
  const check = columns.find((column) =>
    table.rows.some((row) => saysClash(textAt(row, column), nameOf(table, column)) !== undefined),
  );
  const reason = findColumn(table, REASON);
  const titles = [nameOf(table, reason ?? -1), lead.split(". ").at(-1), table.section.heading?.text];
  const listsFitting = saysFit(titles.find((text = "") => FITS.test(text) || CLASHES.test(text)) ?? "");
  return table.rows.filter((row) => {
    if (!valueAt(row, 0) && !valueAt(row, 1)) return false;
    const why = textAt(row, reason);
    const byTitle = listsFitting ? false : saysFit(why) ? undefined : true;
    const clashes =
      check === undefined ? (saysClash(why) ?? byTitle) : saysClash(textAt(row, check), nameOf(table, check));
    if (clashes === undefined)
      warn(row.line, "It is not plain whether this pair is incompatible, so it is left out.");
    return clashes;
  });
}

/** A table with each pair in one cell. */
function fromCells(table: TableBlock, lead: string, warn: Warn): PairFact[] {
  const pair = findColumn(table, /^(?:pair|combination|пара|сочетани)/i);
  const reason = findColumn(table, REASON);
  const hasOnlyThose = columnsOf(table).every((column) => [pair, reason, idColumn(table)].includes(column));
  const isCheck =
    findColumn(table, CHECK) !== undefined && ["pairs", "consistency"].includes(table.section.topic ?? "");
  if (pair !== undefined && (isCheck || (listsIncompatible(table.section) && hasOnlyThose)))
    return clashingRows(table, lead, warn).flatMap((row) =>
      fromText(`${textAt(row, pair)} — ${textAt(row, reason)}`, row.line, warn),
    );
  if (listsIncompatible(table.section) && findColumn(table, /^(?:config|конфиг)/i) === undefined)
    warn(table.line, UNREAD);
  return [];
}

function fromTable(table: TableBlock, lead: string, warn: Warn): PairFact[] {
  const layout = pairLayout(table);
  if (!layout) return fromCells(table, lead, warn);
  const { first, second, reason, values } = layout;
  return clashingRows(table, lead, warn).flatMap((row) => {
    if (!valueAt(row, first) || row.cells[first]?.inline.withdrawn) return [];
    surplusOf(table, row, warn);
    const choice = (dimension: number, value: number | undefined) =>
      value === undefined
        ? choiceOf(textAt(row, dimension))
        : { dimension: textAt(row, dimension), value: textAt(row, value) };
    const [a, b] = [choice(first, values[0]), choice(second, values[1])];
    if (a.value && b.value) return { a, b, reason: valueAt(row, reason) ?? "", line: row.line };
    warn(row.line, "This pair lacks one of its alternatives, so it is left out.");
    return [];
  });
}

function fromItem({ text, line, level, struck }: Passage, warn: Warn): PairFact[] {
  const isRemark = /^(?:none|no |нет |\{)/i.test(text) || (level > 1 && !BETWEEN.test(text));
  if (struck || isRemark || saysClash(text.split(/ [—–→-] /)[1] ?? "") === false) return [];
  if (!saysFit(text) && !/[✅✓]/u.test(text)) return fromText(text, line, warn);
  warn(line, UNREAD);
  return [];
}

export const readPairs = ({ blocks }: Outline, warn: Warn): PairFact[] =>
  blocks.flatMap((block, at) => {
    const above = blocks[at - 1];
    if (block.type === "table") return fromTable(block, above?.type === "text" ? above.text : "", warn);
    return block.type === "item" && listsIncompatible(block.section) ? fromItem(block, warn) : [];
  });
