import { Cell, splitCells, type Separator } from "./cells";
import { readHtmlTable } from "./html-table";
import type { Line } from "./lines";

export interface Row {
  line: number;
  /** Offsets in the document; a broken row spans several lines. */
  start: number;
  end: number;
  cells: Cell[];
}

export interface Table {
  type: "table";
  line: number;
  separator: Separator;
  /** Empty if the table has none. */
  header: Cell[];
  rows: Row[];
  /** Where its last line ends. */
  end: number;
  /** Written in HTML or sideways, so that its rows are not lines which an edit could change. */
  readOnly?: boolean;
}

const MAX_ROW_LINES = 8;
const ID =
  /^(?:\p{L}{0,6}-?\d[\p{L}\d.'′]{0,4}|H_\w+)(?: \(.*\)| \P{L}{1,3}|(?:(?:, ?|[-–/])\p{L}{1,2}\d+)+)?$/iu;

const isDelimiter = (line?: Line) =>
  line !== undefined && /^[\s>|+:=–—-]+$/.test(line.raw) && /[|+]/.test(line.raw) && /[-=–—]/.test(line.raw);
const startsWithPipe = (line: Line) => /^[\s>]*\|/.test(line.raw);
const startsWithId = (cells: Cell[]) => ID.test(cells[0]?.text ?? "");
const widthOf = (line: Line | undefined, separator: Separator) =>
  line && line.role !== "none" ? splitCells(line.raw, 0, separator).length : 0;

function nextFilled(lines: Line[], index: number) {
  return lines.slice(index + 1, index + 4).find(({ raw }) => raw.trim());
}

/** How this line separates its cells, if it is a row at all. */
function separatorOf(line: Line, next: Line | undefined, open: Table | undefined): Separator | undefined {
  if (line.role === "none") return undefined;
  if (startsWithPipe(line)) return "pipe";
  // "# | Decision" and "#<tab>Decision" are headers that Markdown takes for headings.
  if (line.role === "item" || (line.role === "heading" && !/^\s*#(?:\t| *\|| {2})/.test(line.raw)))
    return undefined;
  const signs = { pipe: "|", tab: "\t", spaces: open?.separator === "spaces" ? "  " : "   " };
  return (["pipe", "tab", "spaces"] as const).find((separator) => {
    if (!line.raw.trim().includes(signs[separator])) return false;
    const cells = splitCells(line.raw, 0, separator);
    if (cells.length < 2) return false;
    if (separator === "pipe" && isDelimiter(next)) return true;
    if (open?.separator === separator && (startsWithId(cells) || cells.length === open.header.length))
      return true;
    if (cells.length > 2 && startsWithId(cells)) return true;
    if (!next || widthOf(next, separator) < 2) return false;
    const below = splitCells(next.raw, 0, separator);
    if (separator === "tab" || (cells.length > 2 && startsWithId(below))) return true;
    return (
      separator === "spaces" &&
      line.raw.includes("    ") &&
      cells.every(({ start }, at) => start === below[at]?.start)
    );
  });
}

/** A row that an editor wrapped, or a browser broke, goes on in the lines that start no row of their own. */
function readRow(lines: Line[], first: Line, separator: Separator, width: number) {
  let written = first.raw;
  const rowOf = (last: Line): Row => ({
    line: first.number,
    start: first.start,
    end: last.end,
    cells: splitCells(written, first.start, separator, width || undefined),
  });
  let [row, last] = [rowOf(first), first];
  if (separator === "spaces" || (separator === "pipe" && !startsWithPipe(first))) return { row, last };
  for (const line of lines.slice(first.number, first.number + MAX_ROW_LINES)) {
    const isClosed = separator === "tab" || written.trimEnd().endsWith("|");
    if ((isClosed && row.cells.length >= width) || !line.raw.trim() || line.role === "heading") break;
    const own = splitCells(line.raw, 0, separator);
    if (
      isDelimiter(line) ||
      (own.length > 1 && startsWithId(own) && (startsWithPipe(line) || own.length >= width))
    )
      break;
    if (startsWithPipe(line) && (isClosed || row.cells.length + own.length > width)) break;
    written =
      written.padEnd(line.start - first.start) +
      line.raw.replace(/^[ >]+/, (mark) => " ".repeat(mark.length));
    if (!line.raw.includes(separator === "tab" ? "\t" : "|")) continue;
    const joined = rowOf(line);
    if (joined.cells.length > width) break;
    [row, last] = [joined, line];
  }
  return { row, last };
}

const prefixOf = (row?: Row) => row?.cells[0]?.text.replace(/[\d_].*/, "").toUpperCase();
const sameText = (a: Cell[], b: Cell[]) =>
  a.length === b.length && a.every((cell, at) => cell.text === b[at]?.text);

/** A terminal wraps long cells within their columns. */
const withWrapped = (cells: Cell[], more: Cell[]) =>
  cells.map(
    ({ markdown, start, end }, at) => new Cell(`${markdown} ${more[at]?.markdown ?? ""}`.trim(), start, end),
  );

/** Whether a row belongs to the table just before it, rather than being the header of another. */
function continues(open: Table, row: Row, lines: Line[]) {
  const [above, next] = [lines[row.line - 2], nextFilled(lines, row.line - 1)];
  const fits = row.cells.length === open.header.length;
  if (startsWithId(row.cells)) return true;
  if (isDelimiter(next)) return fits && isDelimiter(above);
  return Boolean(above?.raw.trim()) || (fits && open.separator === "pipe");
}

/** Rows of ids that follow a remark or a subheading go on under the header of the table that they interrupt. */
function startTable(row: Row, separator: Separator, latest: Table | undefined): Table {
  const table = { type: "table" as const, line: row.line, separator, end: row.end };
  if (!startsWithId(row.cells)) return { ...table, header: row.cells, rows: [] };
  const resumes =
    row.cells.length === latest?.header.length && prefixOf(row) === prefixOf(latest.rows.at(-1));
  return { ...table, header: resumes ? latest.header : [], rows: [row] };
}

/**
 * Gathers rows into tables and passes the other lines through. Besides Markdown's tables it takes those with
 * no delimiter row or outer pipes, with tabs or aligned spaces, and those broken up by blank lines or remarks.
 */
export function gatherTables(lines: Line[]): (Table | Line)[] {
  const blocks: (Table | Line)[] = [];
  let latest: Table | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    // Word processors export a table with an empty row above its header.
    if (!line?.raw.trim() || /^\s*(?:\|\s*){4,}$/.test(line.raw)) continue;
    const html = readHtmlTable(lines, line);
    if (html) {
      const table = startTable(html.first, "pipe", undefined);
      blocks.push({ ...table, rows: [...table.rows, ...html.others], end: html.last.end, readOnly: true });
      index = html.last.number - 1;
      continue;
    }
    const open = blocks.at(-1) === latest ? latest : undefined;
    if (isDelimiter(line)) {
      if (open) open.end = line.end;
      continue;
    }
    const separator = separatorOf(line, nextFilled(lines, index), open);
    if (!separator) {
      if (line.role !== "none") blocks.push(line);
      continue;
    }
    const cells = splitCells(line.raw, line.start, separator);
    const single = { line: line.number, start: line.start, end: line.end, cells };
    const above = open?.rows.at(-1);
    if (open && sameText(cells, open.header)) continue;
    if (above && line.boxed && !cells[0]?.markdown) above.cells = withWrapped(above.cells, cells);
    else if (open?.separator === separator && continues(open, single, lines)) {
      const width = open.header.length;
      const { row, last } =
        cells.length === width && line.raw.trimEnd().endsWith("|")
          ? { row: single, last: line }
          : readRow(lines, line, separator, width);
      open.rows.push(row);
      open.end = row.end;
      index = last.number - 1;
    } else blocks.push((latest = startTable(single, separator, latest)));
  }
  return blocks;
}
