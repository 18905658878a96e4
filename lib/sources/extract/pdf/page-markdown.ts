import { blocks, heading, listItem, paragraph, table, type Row } from "../markdown";
import type { JoinLines } from "./join-lines";
import type { Line, Span } from "./lines";
import { joinWrappedCells } from "./wrapped-cells";

const BULLET = /^[•◦▪●○■‣\uf0b7\uf0a7]\s*/;
const MARKER = /^([•◦▪●○■‣\uf0b7\uf0a7–-]|[[(]?\d{1,3}(\.\d+)*[.)\]]|\(?[a-z]\))$/;
const SENTENCE_END = /[.!?:。！？؟]["'”’)]?$/;
/** Cells that are this long on average are lines of prose. */
const PROSE_CHARACTERS = 28;
/** In units of the font's size. */
const WIDE_GAP = 1.8;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;

/** Cuts a list wherever `startsAnew` says so. */
function runsOf<Item>(items: Item[], startsAnew: (item: Item, before: Item, index: number) => boolean) {
  const runs: Item[][] = [];
  for (const [index, item] of items.entries()) {
    const before = items[index - 1];
    if (before && !startsAnew(item, before, index)) runs.at(-1)?.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** A PDF knows only where its letters stand. Paragraphs, headings and tables are told from the gaps. */
export function pageMarkdown(lines: Line[], join: JoinLines): string {
  const bodySize = median(
    lines.flatMap(({ size, text }) => Array<number>(1 + (text.length >> 4)).fill(size)),
  );
  const hasCells = ({ cells }: Line) => cells.length > (MARKER.test(cells[0]?.text ?? "") ? 2 : 1);
  const grids = runsOf(
    joinWrappedCells(lines, hasCells),
    (line, before) => !hasCells(line) || !hasCells(before) || line.y > before.y,
  );
  const parts: string[] = [];
  let prose: Line[] = [];
  const endProse = () => parts.push(proseMarkdown(prose.splice(0), bodySize, join));
  for (const rows of grids) {
    const columns = rows.length > 1 && !isJustified(rows) ? columnsOf(rows) : [];
    if (columns.length > 1 && !isProse(rows)) {
      endProse();
      parts.push(table(rows.map((row) => rowOf(row, columns, join))));
    } else if (columns.length > 1) prose = prose.concat(downColumns(rows, columns));
    else for (const row of rows) prose.push(row);
  }
  endProse();
  return blocks(parts);
}

/** Justified lines have gaps too: narrow ones, or wide ones between words that fill the line to both its ends. */
function isJustified(rows: Line[]): boolean {
  const hasWideGap = ({ cells, size }: Line) =>
    cells.some((cell, index) => {
      const before = cells[index - 1] ?? cell;
      return Math.max(cell.left - before.right, before.left - cell.right) > WIDE_GAP * size;
    });
  const isFlush = (edge: "left" | "right") =>
    rows.every((row) => Math.abs(row[edge] - (rows[0]?.[edge] ?? 0)) < 1);
  const runningOn = rows.filter(({ text }) => /^\p{Ll}[^]*\p{Ll}\p{P}?$/u.test(text));
  const isWords = runningOn.length >= rows.length / 2 || isScattered(rows);
  return !rows.some(hasWideGap) || (isFlush("left") && isFlush("right") && isWords && !isProse(rows));
}

/** Whether the cells between the lines' two ends stand under nothing: not by their left, their right or their middle. */
function isScattered(rows: Line[]): boolean {
  const linesUp = (a: Span, b: Span) =>
    [a.left - b.left, a.right - b.right, a.left + a.right - b.left - b.right].some((by) => Math.abs(by) < 1);
  const inner = rows.map(({ cells }) => cells.slice(1, -1));
  const aligned = inner.flatMap((cells, index) => {
    const neighbours = [...(inner[index - 1] ?? []), ...(inner[index + 1] ?? [])];
    return cells.filter((cell) => neighbours.some((other) => linesUp(cell, other)));
  });
  const words = inner.flat().filter(({ text }) => /\p{L}/u.test(text));
  return words.length > 3 && words.length > inner.flat().length / 2 && aligned.length < words.length / 3;
}

/** Where each column starts, in reading order: cells that overlap from row to row share one. */
function columnsOf(rows: Line[]): Span[] {
  const most = rows.reduce((width, { cells }) => Math.max(width, cells.length), 0);
  const columns: Span[] = [];
  const fullest = rows.filter(({ cells }) => cells.length === most).flatMap(({ cells }) => cells);
  for (const cell of fullest.sort((a, b) => a.left - b.left)) {
    const last = columns.at(-1);
    if (last && cell.left < last.right) last.right = Math.max(last.right, cell.right);
    else columns.push({ ...cell });
  }
  if (columns.length < most) return [];
  return rows[0]?.isRightToLeft ? columns.reverse() : columns;
}

function columnOf(cell: Span, columns: Span[]): number {
  const overlaps = columns.map(({ left, right }) => Math.min(right, cell.right) - Math.max(left, cell.left));
  return overlaps.indexOf(Math.max(...overlaps));
}

function rowOf({ cells }: Line, columns: Span[], join: JoinLines): Row {
  const row = new Map<number, string>();
  for (const cell of cells) {
    const column = columnOf(cell, columns);
    row.set(column, `${row.get(column) ?? ""} ${join([cell.text])}`);
  }
  return row;
}

/** Columns of text that were drawn across the page, line by line: long cells whose sentences run on. */
function isProse(rows: Line[]): boolean {
  const cells = rows.flatMap((row) => row.cells.map(({ text }) => text));
  const long = cells.filter((text) => text.length >= PROSE_CHARACTERS);
  return long.length > 0.7 * cells.length && long.some((text) => !/^[\p{Lu}\d]/u.test(text));
}

const downColumns = (rows: Line[], columns: Span[]): Line[] =>
  rows
    .flatMap((row) => row.cells.map((cell) => ({ ...row, ...cell, column: columnOf(cell, columns) })))
    .sort((a, b) => a.column - b.column);

function proseMarkdown(lines: Line[], bodySize: number, join: JoinLines): string {
  const steps = lines.slice(1).map((line, index) => ((lines[index]?.y ?? 0) - line.y) / line.size);
  const leading = Math.min(median(steps.filter((step) => step > 0)), steps.length > 3 ? 2.4 : 1.5);
  const widthOf = (some?: Line) => (some ? some.right - some.left : 0);
  const usualWidth = median(lines.map(widthOf));
  const isMarked = ({ text }: Line) => MARKER.test(text.split(" ", 1)[0] ?? "");

  function startsParagraph(line: Line, before: Line, index: number): boolean {
    const step = (before.y - line.y) / line.size;
    if (Math.abs(line.size - before.size) > 0.1 * line.size || BULLET.test(line.text)) return true;
    // At the top of the next column, a sentence goes on.
    if (step < 0) return SENTENCE_END.test(before.text);
    if (step > 1.25 * leading) return true;
    if (widthOf(before) < usualWidth / 2 && /^[\p{Lu}\d]/u.test(line.text)) return true;
    const full = Math.max(widthOf(line), widthOf(lines[index - 2]));
    const indent = line.isRightToLeft ? before.right - line.right : line.left - before.left;
    const isShort = widthOf(before) < 0.75 * full;
    if (isMarked(line) && (isShort || isMarked(before))) return true;
    return SENTENCE_END.test(before.text) && (isShort || indent > 0.7 * line.size);
  }

  return blocks(
    runsOf(lines, startsParagraph).map((run) => {
      const text = join(run.map((line) => line.text));
      if (BULLET.test(text)) return listItem("-", paragraph(text.replace(BULLET, "")));
      return (run[0]?.size ?? 0) > 1.15 * bodySize && run.length < 4 ? heading(2, text) : paragraph(text);
    }),
  );
}
