import { isBlank } from "../markdown/inline";
import type { Row, Table } from "../markdown/tables";
import type { Warn } from "../yaml";

export const widthOf = (table: Table) => table.header.length || (table.rows[0]?.cells.length ?? 0);

export const columnsOf = (table: Table) => Array.from({ length: widthOf(table) }, (_, column) => column);

export const nameOf = (table: Table, column: number) => table.header[column]?.text ?? "";

export const columnsNamed = ({ header }: Table, name: RegExp) =>
  header.flatMap(({ text }, column) => (name.test(text) ? column : []));

export const findColumn = (table: Table, name: RegExp, taken: (number | undefined)[] = []) =>
  columnsNamed(table, name).find((column) => !taken.includes(column));

export const ID_HEADER = /^(?:#|№|id|no\.?|n|nr|ref|номер|ид|код|)$/i;

/** The column of ids. One without a name counts only if something is in it. */
export const idColumn = (table: Table) =>
  columnsNamed(table, ID_HEADER).find((column) => nameOf(table, column) || mostly(table, column, Boolean));

export const textAt = (row: Row, column: number | undefined) =>
  column === undefined ? "" : (row.cells[column]?.text ?? "");

/** A cell's text; null for a missing column, a dash or a placeholder. */
export function valueAt(row: Row, column: number | undefined) {
  const text = textAt(row, column);
  return isBlank(text) ? null : text;
}

/** Whether at least half of a column's filled cells pass the test. */
export function mostly(table: Table, column: number, test: (text: string) => unknown) {
  const values = table.rows.flatMap((row) => valueAt(row, column) ?? []);
  return values.length > 0 && values.filter(test).length * 2 >= values.length;
}

/** How many more cells a row has than its table has columns, with a warning if any. */
export function surplusOf(table: Table, row: Row, warn: Warn) {
  const surplus = row.cells.findLastIndex(({ markdown }) => markdown) + 1 - widthOf(table);
  if (surplus <= 0) return 0;
  warn(row.line, "This row has more cells than its table has columns. Write a | inside a cell as \\|.");
  return surplus;
}
