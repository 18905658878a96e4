import { insertRow, removeRowAt } from "./edit/table";
import { appendBlock, asCell } from "./edit/text";
import { Cell } from "./markdown/cells";
import { readLines } from "./markdown/lines";
import { renderTable } from "./markdown/table";
import { gatherTables, type Table } from "./markdown/tables";
import { paragraphs } from "./markdown/write";
import type { AcceptedFact } from "./types";
import type { Warn } from "./yaml";

export const ACCEPTED_FILE = "ACCEPTED.md";

const HEADER = ["Fact", "From", "Accepted by", "Date"];

const tablesOf = (text: string) =>
  gatherTables(readLines(text, () => {})).filter(
    (part): part is Table =>
      "rows" in part &&
      HEADER.every((name, at) => part.header[at]?.text.toLowerCase() === name.toLowerCase()),
  );

/** Reads ACCEPTED.md. A row counts only if it says who accepted it and when, and is not struck out. */
export function readAccepted(file: string, warn: Warn = () => {}): AcceptedFact[] {
  return tablesOf(file)
    .flatMap(({ rows }) => rows)
    .flatMap(({ cells, line }) => {
      const [text, from = "", by, date] = cells.map((cell) => cell.text);
      if (!text || cells[0]?.inline.withdrawn) return [];
      if (by && date) return { text, from, by, date, line };
      warn(line, "This fact does not count as accepted until its row says by whom and when.");
      return [];
    });
}

/** A fact's words as they read back from the file. An acceptance covers these very words, and no later wording. */
export const asAccepted = (text: string) => new Cell(asCell(text), 0, 0).text;

/** Adds a row, and leaves every other line as it is. */
export function withAccepted(file: string | undefined, taskKey: string, fact: Omit<AcceptedFact, "line">) {
  const cells = [fact.text, fact.from, fact.by, fact.date].map(asCell);
  const text =
    file ??
    paragraphs(
      `# Accepted facts — ${taskKey}`,
      "People vouch for these. The agents of related tasks are told of them. Delete a row to withdraw it.\n",
    );
  const table = tablesOf(text).at(-1);
  return table
    ? insertRow(text, table, new Map(cells.entries()))
    : appendBlock(text, renderTable(HEADER, [cells]));
}

export const withoutAccepted = (file: string, text: string) =>
  readAccepted(file)
    .filter((fact) => fact.text === text)
    .reduceRight((rest, { line }) => removeRowAt(rest, line), file);
