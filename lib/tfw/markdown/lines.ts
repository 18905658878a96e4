import MarkdownIt from "markdown-it";
import { LIMITS } from "../limits";
import type { Warn } from "../yaml";
import { withoutColours } from "./inline";

export interface Line {
  number: number;
  /** Offsets in the document, without the line end. */
  start: number;
  end: number;
  /** As written, with comments blanked out. */
  raw: string;
  /** `item` opens a list item, `more` goes on with the paragraph or item above, `none` is blank, a rule or code. */
  role: "heading" | "item" | "text" | "more" | "none";
  /** Of a heading, or how deeply an item is nested. */
  level: number;
  /** Without the marks of headings, quotes and lists. */
  content: string;
  /** The number that an item of a numbered list is written with. */
  ordinal?: number;
  /** Whether it is part of a table that a terminal drew. Its bars are pipes in `raw`. */
  boxed: boolean;
}

// Tables are left to ./tables, which also takes those that Markdown would refuse. Indentation alone makes no code.
const parser = new MarkdownIt({ maxNesting: LIMITS.nesting }).disable([
  "table",
  "code",
  "reference",
  "inline",
]);

const blank = (text: string) => text.replace(/[^\r\n]/g, " ");
export const FRONT_MATTER =
  /^\s{0,20}---[ \t]*(?:\r\n?|\n)(?=\s{0,20}[\w-]+ ?:)([^]*?)(?:\r\n?|\n)(?:---|\.\.\.)[ \t]*(?=[\r\n]|$)/;

/** A comment that starts a line may run on for long. Within a line, it ends with its paragraph or its row. */
const COMMENT =
  /(?<=^[ \t>]{0,20})<!--[^]*?(?:-->|(?![^]))|(?<!`)<!--(?!(?:(?!<!--|-->).){0,2000}\|[ \t]*$)(?:(?!<!--|\n\r?\n)[^]){0,2000}?-->/gm;

function blankComments(text: string) {
  const end = text.lastIndexOf("-->") + 3;
  return (
    text.slice(0, end).replace(COMMENT, (comment) => (comment.endsWith("-->") ? blank(comment) : comment)) +
    text.slice(end)
  );
}

const UNPARSED = { role: "none", level: 0, content: "", boxed: false } as const;

function split(text: string): Line[] {
  const parts = text.split(/(\r\n|\r|\n)/, LIMITS.lines * 2);
  const lines: Line[] = [];
  for (let index = 0, start = 0; index < parts.length; index += 2) {
    const raw = parts[index] ?? "";
    const end = start + raw.length;
    lines.push({ ...UNPARSED, number: lines.length + 1, start, end, raw });
    start = end + (parts[index + 1]?.length ?? 0);
  }
  return lines;
}

/** Parses again without a fence that hides the document: one that a chat put around it, or one never closed. */
function parse(rawLines: string[], warn: Warn, retries = 3) {
  const tokens = parser.parse(`${rawLines.join("\n")}\n`, {});
  const firstHeading = tokens.findIndex(({ type }) => type === "heading_open");
  for (const [index, { type, map, info, content, markup }] of tokens.entries()) {
    if (type !== "fence" || !map || retries === 0) continue;
    const isWrapper =
      (firstHeading < 0 || index < firstHeading) &&
      index < 12 &&
      /^(?:markdown|md|text)?$/i.test(info.trim()) &&
      /^\s*(?:#|---)/.test(content);
    const closes = (line: string) => line.replace(/^[\s>]+/, "").trimEnd() === markup;
    // Left open, a fence runs to the end, or over the next sections until another block of code closes it.
    const isOpen =
      (map[1] >= rawLines.length && !rawLines.slice(map[0] + 1).some((line) => line.includes(markup))) ||
      (!/^(?:markdown|md)/i.test(info) &&
        content.includes("\n## ") &&
        new RegExp(`^${markup}\\w`, "m").test(content));
    if (!isWrapper && !isOpen) continue;
    rawLines[map[0]] = "";
    const last = rawLines.findLastIndex(closes);
    if (!isWrapper) warn(map[0] + 1, `This ${markup} is never closed. What follows is read as text.`);
    else if (last > map[0]) rawLines[last] = "";
    return parse(rawLines, warn, retries - 1);
  }
  return tokens;
}

/** The document's lines, each with the part that it plays in the Markdown syntax tree. */
export function readLines(text: string, warn: Warn): Line[] {
  const lines = split(blankComments(text.replace(/^\ufeff/, " ").replace(FRONT_MATTER, blank)));
  if (lines.length === LIMITS.lines) warn(LIMITS.lines, `Only the first ${LIMITS.lines} lines are read.`);
  for (const line of lines) {
    if (line.raw.length > LIMITS.lineCharacters)
      warn(line.number, `Only the first ${LIMITS.lineCharacters} characters of this line are read.`);
    line.raw = line.raw
      .slice(0, LIMITS.lineCharacters)
      .replace(/[\u00a0\u202f\u2028\u2029\u200b\ufeff]/g, " ");
    if (line.raw.startsWith("｜")) line.raw = line.raw.replaceAll("｜", "|");
    if (line.raw.startsWith("<<<<<<< "))
      warn(line.number, "A merge conflict starts here. Both sides are read.");
    line.boxed = /^\s*[│┃┌├└].*[│┃┐┤┘]\s*$/.test(line.raw);
    if (line.boxed) line.raw = line.raw.replace(/[│┃┌├└┐┤┘┬┼┴]/g, "|").replaceAll("─", "-");
  }
  const margin = lines.reduce(
    (least, { raw }) => (raw.trim() ? Math.min(least, raw.search(/\S/)) : least),
    Infinity,
  );
  const rawLines = lines.map(({ raw }) =>
    withoutColours(raw.slice(margin))
      .replace(/^(#{2,6})(?=[\p{L}\d*])/u, "$1 ")
      .replace(/^( *)[•◦] ?/, "$1- ")
      .replace(/^ *<h([1-6])\b[^<>]*>(.*)<\/h\1> *$/i, (_, level, text) => `${"#".repeat(level)} ${text}`)
      .replace(/^ *(?:<\/?(?:details|summary)\b[^<>]*> *)+|<\/summary>/gi, ""),
  );
  const tokens = parse(rawLines, warn);
  let depth = 0;
  for (const [index, { type, map, content, nesting }] of tokens.entries()) {
    if (type.startsWith("list_item")) depth += nesting;
    if (type !== "inline" || !map) continue;
    const parent = tokens[index - 1];
    const parts = content.split("\n");
    // A rule right under a table or a paragraph makes no heading of it.
    const isHeading = parent?.type === "heading_open" && parts.length === 1 && !content.startsWith("|");
    const item = tokens[index - 2]?.type === "list_item_open" ? tokens[index - 2] : undefined;
    const role = isHeading ? "heading" : item ? "item" : "text";
    for (const [offset, part] of parts.entries()) {
      const line = lines[map[0] + offset];
      if (!line) continue;
      line.role = offset === 0 ? role : "more";
      line.level = isHeading ? Number(parent.tag.slice(1)) : depth;
      line.content = part.trim();
      if (offset === 0 && item?.info) line.ordinal = Number(item.info);
    }
  }
  return lines;
}
