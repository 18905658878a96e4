import { LIMITS } from "../limits";
import { Cell } from "./cells";
import type { Line } from "./lines";

const OPENS = /^\s*<table[\s>]/i;
const CLOSES = /<\/table>/i;
const STRUCTURE = /(<\/?(?:table|thead|tbody|tfoot|tr|td|th)\b[^<>]*>)/i;
const BLOCK_TAGS = /<\/?(?:p|div|ul|ol|li)\b[^<>]*>/gi;

function linesOfTable(lines: Line[], first: Line) {
  for (let line: Line | undefined = first; line; line = lines[line.number]) {
    if (line !== first && OPENS.test(line.raw)) break;
    if (CLOSES.test(line.raw)) return lines.slice(first.number - 1, line.number);
  }
  return [];
}

/** The rows of a table that opens in this line. None if it never closes, holds another or has merged cells. */
export function readHtmlTable(lines: Line[], opening: Line) {
  if (opening.role === "none" || !OPENS.test(opening.raw)) return undefined;
  const own = linesOfTable(lines, opening);
  if (own.some(({ raw }) => /\b(?:row|col)span=/i.test(raw))) return undefined;
  const rows: { line: Line; cells: string[] }[] = [];
  let inCell = false;
  for (const line of own)
    for (const piece of line.raw.split(STRUCTURE)) {
      const cells = rows.at(-1)?.cells ?? [];
      if (STRUCTURE.test(piece)) {
        inCell = /^<t[dh]\b/i.test(piece);
        if (inCell) cells.push("");
        else if (/^<tr/i.test(piece)) rows.push({ line, cells: [] });
      } else if (inCell) cells.push(`${cells.pop()} ${piece.replace(BLOCK_TAGS, " ").trim()}`);
    }
  const [first, ...others] = rows.map(({ line: { number, start, end }, cells }) => ({
    line: number,
    start,
    end,
    cells: cells.slice(0, LIMITS.columns).map((text) => new Cell(text.trim(), start, end)),
  }));
  const last = own.at(-1);
  return first && last && { first, others, last };
}
