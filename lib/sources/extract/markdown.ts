import { formatNumber, oneLine } from "@/lib/core/text";
import { checkLimit } from "./refusals";

/** Wider tables leave short rows short, as Markdown allows, so that one long row cannot multiply the text. */
const PADDED_COLUMNS = 40;

/** Marks that act only in pairs, each as it can open or close one. A lone one needs no backslash. */
const PAIRED = [/`/g, /(?<=\S)\*|\*(?=\S)/g, /(?<=\S)~|~(?=\S)/g, /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu];

/** Escapes what Markdown would act on within a paragraph, and no more, so that the text stays easy to quote. */
export function escapeInline(text: string): string {
  let escaped = text.replace(/[^\P{Cc}\n\t]/gu, "").replace(/\\(?=[!-/:-@[-`{-~]|$)/gm, "\\\\");
  for (const mark of PAIRED) if (escaped.match(mark)?.[1]) escaped = escaped.replace(mark, "\\$&");
  return escaped
    .replace(/<(?=[a-z/?]|[^\s<>@]{1,64}@)|&(?=#?\w{1,32};)|\[(?=\^|(?:[\w-]{1,40}\/)?S\d)/gi, "\\$&")
    .replaceAll("<!", "<\\!")
    .replaceAll("](", "]\\(");
}

/** Also escapes what would start a heading, a list, a quotation, a rule, a table or a link's definition. */
export const paragraph = (text: string) =>
  escapeInline(text.replace(/^[ \t]+/gm, "").trim())
    .replace(/^(?=#{1,6}(?:\s|$)|>|[-+*](?:\s|$)|[:| ]*[-=][-=:| ]*$|\[[^\]\n]*\]:)/gm, "\\")
    .replace(/^(\d{1,9})(?=[.)](?:\s|$))/gm, "$1\\");

export const heading = (level: number, text: string) =>
  text.trim() && `${"#".repeat(level)} ${escapeInline(oneLine(text)).replace(/ (#+)$/, " \\$1")}`;

export const listItem = (marker: string, markdown: string) =>
  markdown && `${marker} ${markdown.replace(/\n(?=.)/g, `\n${" ".repeat(marker.length + 1)}`)}`;

/** For text that is kept as it was written, which could otherwise start a page of its own. */
export const withoutPageMarks = (markdown: string) => markdown.replace(/<!--(?=\s*page\b)/gi, "<\\!--");

export function codeBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return text.trim() && `${fence}\n${withoutPageMarks(text.trimEnd())}\n${fence}`;
}

export const blocks = (parts: string[]) => parts.filter(Boolean).join("\n\n");

export const withPageMarks = (pages: string[]) =>
  blocks(pages.flatMap((text, index) => [`<!-- page ${index + 1} -->`, text]));

/** A row's cells by column. Like an array's entries, but a far column costs no more than a near one. */
export type Row = Iterable<[column: number, text: string]>;

/** Each row on one line. Empty rows and columns are left out, and titles above the header become paragraphs. */
export function table(rows: Row[]): string {
  const filled = rows
    .map((row) => [...row].filter(([, text]) => text.trim()))
    .filter((cells) => cells.length > 0);
  const titles = filled.splice(0, countTitles(filled)).map((cells) => paragraph(cells[0]?.[1] ?? ""));
  const columns = [...new Set(filled.flatMap((cells) => cells.map(([column]) => column)))];
  const places = new Map(columns.sort((a, b) => a - b).map((column, place) => [column, place]));
  let size = 0;
  const lines = filled.map((cells, index) => {
    const line = Array<string>(index ? Math.min(columns.length, PADDED_COLUMNS) : columns.length);
    for (const [column, text] of cells)
      line[places.get(column) ?? 0] = escapeInline(oneLine(text)).replaceAll("|", "\\|");
    const written = `| ${line.join(" | ")} |`;
    checkLimit("textBytes", (size += written.length));
    return written;
  });
  if (lines.length) lines.splice(1, 0, `|${" --- |".repeat(columns.length)}`);
  return blocks([...titles, lines.join("\n")]);
}

/** A title is alone in its row. The header of a column of figures beside unnamed rows looks the same, and stays. */
function countTitles(rows: [number, string][][]): number {
  const header = rows.findIndex((cells) => cells.length > 1);
  const [above, below] = [rows[header - 1], rows[header]];
  if (!above || !below) return 0;
  return below.length === 2 && above[0]?.[0] === below[1]?.[0] ? header - 1 : header;
}

export const tableOf = (rows: string[][]) => table(rows.map((row) => row.entries()));

/** Raised digits stay raised, since 10³ is not 103, nor 2020¹,² 20201,2. Words and bracketed notes stay as they are. */
export const superscript = (text: string) =>
  /\p{L}{2}|\[/u.test(text)
    ? text
    : text.replace(/[\d+−–-]/g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻".charAt("0123456789+−–-".indexOf(sign)));

/** A warning about some pages, such as "Pages 2–4, 9: …", or none. */
export function warnOfPages(noun: string, numbers: number[], problem: string): string[] {
  const ranges = numbers.map((number, index) => {
    if (numbers[index - 1] !== number - 1) return `${index ? ", " : ""}${formatNumber(number)}`;
    return numbers[index + 1] === number + 1 ? "" : `–${formatNumber(number)}`;
  });
  return numbers.length ? [`${noun}${numbers.length > 1 ? "s" : ""} ${ranges.join("")}: ${problem}.`] : [];
}
