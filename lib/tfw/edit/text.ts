import { oneLine } from "@/lib/core/text";
import { lineEndOf } from "../line-ends";
import { plain } from "../markdown/inline";
import { renderTable } from "../markdown/table";

/** Replaces a range. New lines in the replacement get the text's own line end. */
export const splice = (text: string, start: number, end: number, replacement: string) =>
  text.slice(0, start) + replacement.replaceAll("\n", lineEndOf(text)) + text.slice(end);

/** Where a line, counted from 1, starts and ends, without its line end. */
export function rangeOfLine(text: string, line: number) {
  const ends = [...text.matchAll(/\r\n|\r|\n/g)];
  const before = ends[line - 2];
  return {
    start: line === 1 ? 0 : before ? before.index + before[0].length : text.length,
    end: ends[line - 1]?.index ?? text.length,
  };
}

/** Adds a block at the end, after a blank line. */
export function appendBlock(text: string, block: string) {
  const ends = /(?:\r\n|\r|\n){0,2}$/.exec(text.slice(-4))?.[0].replaceAll("\r\n", "\n").length ?? 0;
  return splice(text, text.length, text.length, `${text ? "\n".repeat(2 - ends) : ""}${block}\n`);
}

/** Someone's words as one line of Markdown that reads back as they typed it. Only `code` stays markup. */
export function asMarkdown(words: string) {
  const line = oneLine(words);
  const isSafe = plain(line) === line.replace(/`([^`]+)`/g, "$1") && !/<[!/a-z]|\\/i.test(line);
  return isSafe ? line : line.replace(/[\\`*_~[\]<&!]/g, "\\$&");
}

export const asCell = (words: string) => asMarkdown(words).replaceAll("|", "\\|");

/** A table of people's words, none of which is read as markup. */
export const asTable = (header: string[], rows: (string | number | null)[][]) =>
  renderTable(header, rows, (cell) => asCell(`${cell ?? ""}`));
