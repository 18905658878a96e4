import type { Outline, Section, TableBlock } from "../markdown/outline";
import type { Choice, PairFact } from "../types";
import type { Warn } from "../yaml";
import { columnsNamed, columnsOf, findColumn, idColumn, surplusOf, textAt, valueAt } from "./columns";
import { ALTERNATIVE, DIMENSION } from "./dimensions";

export const REASON =
  /^(?:why|reason|rationale|(?:eliminat|killed|incompatib)\S* (?:by|reason|because)|почему|причина|обоснование)/i;
const NO_CONFLICT = /^(?:none|no |нет )|(?<!not |не |\p{L})(?:compatible|совместим)|[✅✓]/iu;
const BETWEEN = / (?:[×✕✗+↔⊥x]|vs\.?) /u;

/** "Pairwise" alone may head a comparison. */
const listsIncompatible = ({ topic, heading }: Section) =>
  topic === "pairs" && /incompatib|несовмест/i.test(heading?.text ?? "");

/** Which columns hold what, if this is a table of pairs. Without `values`, a side reads "Dimension = value". */
export function pairLayout(table: TableBlock) {
  const reason = findColumn(table, REASON) ?? findColumn(table, /incompatib|conflict|несовмест|конфликт/i);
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
function fromText(text: string, line: number): PairFact[] {
  const [sides = "", ...reason] = text.split(/ [—–→-] /);
  const [a, b, third] = sides.split(BETWEEN);
  return a && b && !third ? [{ a: choiceOf(a), b: choiceOf(b), reason: reason.join(" — "), line }] : [];
}

/** A table with each pair in one cell. One that checks every pair says in a column which are compatible. */
function fromCells(table: TableBlock): PairFact[] {
  const [pair, reason] = [
    findColumn(table, /^(?:pair|combination|пара|сочетани)/i),
    findColumn(table, REASON),
  ];
  const check = findColumn(table, /^(?:compatible|совместим)/i);
  const hasOnlyThose = columnsOf(table).every((column) => [pair, reason, idColumn(table)].includes(column));
  const isCheck = check !== undefined && ["pairs", "consistency"].includes(table.section.topic ?? "");
  if (!isCheck && !(listsIncompatible(table.section) && hasOnlyThose)) return [];
  return table.rows
    .filter((row) => check === undefined || /^(?:[❌✗]|no\b|нет)/iu.test(textAt(row, check)))
    .flatMap((row) => fromText(`${textAt(row, pair)} — ${textAt(row, reason)}`, row.line));
}

function fromTable(table: TableBlock, warn: Warn): PairFact[] {
  const layout = pairLayout(table);
  if (!layout) return fromCells(table);
  const { first, second, reason, values } = layout;
  return table.rows.flatMap((row) => {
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

export const readPairs = ({ blocks }: Outline, warn: Warn): PairFact[] =>
  blocks.flatMap((block) => {
    if (block.type === "table") return fromTable(block, warn);
    const isPair = block.type === "item" && listsIncompatible(block.section) && !NO_CONFLICT.test(block.text);
    return isPair ? fromText(block.text, block.line) : [];
  });
