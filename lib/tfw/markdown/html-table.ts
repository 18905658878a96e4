import { LIMITS } from "../limits";
import { Cell } from "./cells";
import type { Line } from "./lines";

const OPENS = /^\s*<table[\s>]/i;
const BLOCK_TAGS = /<\/?(?:table|thead|tbody|tfoot|t[rdh]|p|div|ul|ol|li)\b[^<>]*>|\n/gi;

/** The rows of a table that opens in this line. None if it never closes, holds another or has merged cells. */
export function readHtmlTable(lines: Line[], opening: Line) {
  if (opening.role === "none" || !OPENS.test(opening.raw)) return undefined;
  let last: Line | undefined = opening;
  while (last && !/<\/table>/i.test(last.raw))
    last = OPENS.test(lines[last.number]?.raw ?? "") ? undefined : lines[last.number];
  const own = lines.slice(opening.number - 1, last?.number ?? 0);
  const html = own.map(({ raw }) => raw).join("\n");
  if (!last || /\b(?:row|col)span=/i.test(html)) return undefined;
  const [before = "", ...rows] = html.split(/(?=<tr\b)/i);
  let at = before.split("\n").length - 1;
  const [first, ...others] = rows.map((row) => {
    const { number: line, start, end } = own[at] ?? opening;
    at += row.split("\n").length - 1;
    const [, ...cells] = row.split(/<t[dh]\b[^<>]*>/i, LIMITS.columns + 1);
    return {
      line,
      start,
      end,
      cells: cells.map((cell) => new Cell(cell.replace(BLOCK_TAGS, " ").trim(), start, end)),
    };
  });
  return first && { first, others, last };
}
