import { AppError } from "@/lib/core/errors";
import { renderRow } from "../markdown/table";
import { splitCells } from "../markdown/cells";
import { readOutline } from "../markdown/outline";
import type { Row, Table } from "../markdown/tables";
import { widthOf } from "../read/columns";
import { rangeOfLine, splice } from "./text";

// Cells are given as Markdown: pass people's words through `asCell` first.

function rowLike({ separator }: Table, cells: string[]) {
  if (separator === "pipe") return renderRow(cells);
  return cells.map((cell) => cell || "—").join(separator === "tab" ? "\t" : "   ");
}

function assertEditable({ readOnly, line }: Table) {
  if (readOnly)
    throw new AppError(
      "conflict",
      `The table in line ${line} is in HTML or sideways. Change it in the document itself.`,
    );
}

/** The row that starts at a line, with its table. */
export function rowAt(text: string, line: number) {
  for (const table of readOutline(text).tables) {
    const row = table.rows.find((candidate) => candidate.line === line);
    if (row) return { table, row };
  }
  throw new AppError("conflict", `Line ${line} is not a row of a table. Change it in the document itself.`);
}

/** Replaces cells by column, leaving the rest of the row as it is written. */
export function setCells(text: string, table: Table, row: Row, values: Map<number, string>) {
  assertEditable(table);
  const width = Math.max(...values.keys()) + 1;
  if (width > row.cells.length) {
    const cells = Array.from(
      { length: Math.max(width, widthOf(table)) },
      (_, at) => values.get(at) ?? row.cells[at]?.markdown ?? "",
    );
    return splice(text, row.start, row.end, indentOf(text, row.start) + rowLike(table, cells));
  }
  return row.cells.reduceRight((edited, { start, end, markdown }, column) => {
    const value = values.get(column);
    if (value === undefined || value === markdown) return edited;
    return splice(edited, start, end, table.separator === "pipe" ? ` ${value} ` : value || "—");
  }, text);
}

const indentOf = (text: string, start: number) => /^[ >]*/.exec(text.slice(start, start + 40))?.[0] ?? "";

/** Adds a row after another, or at the table's end. */
export function insertRow(text: string, table: Table, values: Map<number, string>, after?: Row) {
  assertEditable(table);
  const cells = Array.from({ length: widthOf(table) }, (_, column) => values.get(column) ?? "");
  const at = (after ?? table.rows.at(-1) ?? table).end;
  const indent = indentOf(text, rangeOfLine(text, table.line).start);
  return splice(text, at, at, `\n${indent}${rowLike(table, cells)}`);
}

export function removeRowAt(text: string, line: number) {
  const { table, row } = rowAt(text, line);
  assertEditable(table);
  return splice(text, line > 1 ? rangeOfLine(text, line - 1).end : 0, row.end, "");
}

function delimiterOf(text: string, table: Table) {
  const below = rangeOfLine(text, table.line + 1);
  return /^[\s>|:-]+$/.test(text.slice(below.start, below.end)) ? below : undefined;
}

/** Adds an empty column on the right, which has to touch every row. */
export function addColumn(text: string, table: Table, name: string) {
  assertEditable(table);
  const extend = (edited: string, end: number, value: string) => {
    const content = edited.slice(0, end).trimEnd();
    const added =
      table.separator === "pipe"
        ? `${content.endsWith("|") ? "" : " |"} ${value} |`
        : rowLike(table, ["-", value]).slice(1);
    return splice(edited, content.length, content.length, added);
  };
  const delimiter = delimiterOf(text, table);
  const additions = [
    { end: rangeOfLine(text, table.line).end, value: name },
    ...(delimiter ? [{ end: delimiter.end, value: "---" }] : []),
    ...table.rows.map(({ end }) => ({ end, value: "" })),
  ];
  return additions.reduceRight((edited, { end, value }) => extend(edited, end, value), text);
}

/** The header as a row. None where the table has none, or goes on under that of an earlier table. */
export const headerRow = ({ line, header, rows }: Table): Row[] =>
  rows[0]?.line === line ? [] : [{ line, start: 0, end: 0, cells: header }];

export function removeColumn(text: string, table: Table, column: number) {
  assertEditable(table);
  const delimiter = delimiterOf(text, table);
  const lines = [
    ...headerRow(table).map(({ cells }) => cells),
    ...(delimiter ? [splitCells(text.slice(delimiter.start, delimiter.end), delimiter.start, "pipe")] : []),
    ...table.rows.map(({ cells }) => cells),
  ];
  return lines.reduceRight((edited, cells) => {
    const [before, cell, after] = [cells[column - 1], cells[column], cells[column + 1]];
    if (!cell) return edited;
    return before
      ? splice(edited, before.end, cell.end, "")
      : splice(edited, cell.start, after?.start ?? cell.end, "");
  }, text);
}

/** The values of those columns that a table has. */
export const byColumn = (...pairs: [column: number | undefined, value: string | undefined][]) =>
  new Map(
    pairs.flatMap(([column, value]) =>
      column === undefined || value === undefined ? [] : [[column, value] as const],
    ),
  );
