import { Cell } from "./cells";
import type { Table } from "./tables";

const SUBJECT = /^[HНCС]\d{1,3}\p{L}?(?![\p{L}\d]| \d{4})/u;
/** A row or a corner that tells such a table from a matrix of scores or evidence. */
const FIELD = /status|verdict|outcome|dimension|^D\d|статус|вердикт|измерени/i;
const isSubject = (cell: Cell | undefined) => SUBJECT.test(cell?.text ?? "");

/** A table with a column for each hypothesis or configuration, turned so that each has a row. */
export function transposeTable(table: Table): Table {
  const [corner, ...subjects] = table.header;
  if (!corner || subjects.length === 0 || !subjects.every(isSubject)) return table;
  const labels = [corner, ...table.rows.map(({ cells }) => cells[0])];
  if (labels.some(isSubject) || !labels.some((cell) => FIELD.test(cell?.text ?? ""))) return table;
  const made = (text: string) => new Cell(text, corner.start, corner.end);
  const column = (at: number) => table.rows.map(({ cells }) => cells[at] ?? made(""));
  return {
    ...table,
    header: [made("#"), ...column(0)],
    rows: subjects.map((subject, at) => ({
      line: table.line,
      start: subject.start,
      end: subject.end,
      cells: [subject, ...column(at + 1)],
    })),
    readOnly: true,
  };
}
