import { AppError } from "@/lib/core/errors";
import { renderTable } from "../markdown/table";
import { readOutline, type Outline } from "../markdown/outline";
import type { Row, Table } from "../markdown/tables";
import { findColumn, idColumn, valueAt } from "../read/columns";
import { endOfSection, headingsOf } from "./notes";
import { byColumn, insertRow } from "./table";
import { appendBlock, asCell, splice } from "./text";

/** The Amendment Log's columns: our header for each, and how to know it in a log or in a RES's proposals. */
const COLUMNS = {
  date: ["Date", /^(?:date|дата)/i],
  section: ["§", /§|section|раздел/i],
  type: ["Type", /^(?:type|тип)/i],
  proposer: ["Proposer", /proposer|proposed by|автор|предложил/i],
  change: ["Proposed change", /change|amendment|изменени|поправк/i],
  evidence: ["Evidence", /evidence|source|основани|доказательств|источник/i],
  cost: ["Cost", /cost|цена|стоимость/i],
  alternatives: ["Alternatives considered", /alternativ|альтернатив/i],
  verdict: ["Verdict", /verdict|status|вердикт|статус|решение/i],
} as const;
type Name = keyof typeof COLUMNS;
export type Amendment = Partial<Record<Name | "id", string | null>>;
const NAMES = Object.keys(COLUMNS) as Name[];

const LOG = /amendments? log|^\P{L}*amendments\P{Ll}*$|журнал поправок/iu;
const PROPOSALS = /^\P{L}*(?:proposed )?amendment|поправ[ок]/iu;
const NO_AMENDMENTS = /^(?:no amendments(?: yet)?|none|поправок нет|нет поправок)\.?$/i;

function readRow(table: Table, row: Row): Amendment {
  const cells = NAMES.map((name) => [name, valueAt(row, findColumn(table, COLUMNS[name][1]))]);
  return { ...Object.fromEntries(cells), id: valueAt(row, idColumn(table)) };
}

/** What a RES says of the recommendation at this line, and whether it lists it as an amendment. */
export function proposalAt({ blocks }: Outline, line: number) {
  const block = blocks.findLast((each) => each.line <= line);
  const row = block?.type === "table" ? block.rows.find((each) => each.line === line) : undefined;
  return {
    isAmendment: PROPOSALS.test(block?.section.heading?.text ?? ""),
    details: block?.type === "table" && row ? readRow(block, row) : {},
  };
}

function findLog(hl: string) {
  const outline = readOutline(hl);
  const headings = headingsOf(outline);
  const heading = headings.findLast(({ text, level }) => level > 1 && LOG.test(text));
  if (!heading) return undefined;
  const end = endOfSection(hl, headings, heading);
  const next = headings.find(({ start }) => start >= end)?.line ?? Infinity;
  const inside = ({ line }: { line: number }) => line > heading.line && line < next;
  return {
    end,
    table: outline.tables.find(
      (table) => inside(table) && findColumn(table, COLUMNS.change[1]) !== undefined,
    ),
    placeholder: outline.passages.find((passage) => inside(passage) && NO_AMENDMENTS.test(passage.text)),
  };
}

export function loggedAmendments(hl: string): Amendment[] {
  const table = findLog(hl)?.table;
  return table?.rows.map((row) => readRow(table, row)) ?? [];
}

/** The HL with a log that has a table, and no longer says that it is empty. */
function withLogTable(hl: string) {
  const header = renderTable(["#", ...NAMES.map((name) => COLUMNS[name][0])], []);
  const log = findLog(hl);
  if (!log) return appendBlock(hl, `## Amendment Log\n\n${header}`);
  const { table, placeholder, end } = log;
  const text = table ? hl : splice(hl, end, end, `\n\n${header}`);
  return placeholder
    ? splice(text, hl.slice(0, placeholder.start).trimEnd().length, placeholder.end, "")
    : text;
}

/** Appends a row to the HL's Amendment Log, under the log's next id. */
export function logAmendment(before: string, amendment: Amendment): string {
  const hl = withLogTable(before);
  const table = findLog(hl)?.table;
  if (!table)
    throw new AppError(
      "conflict",
      "The framing's Amendment Log cannot be read. Add the proposal in the document itself.",
    );
  const columnOf = (name: Name) => findColumn(table, COLUMNS[name][1]);
  // Fields that the log has no column for are added to the change's text, so that the owner still sees them.
  const homeless = NAMES.filter((name) => amendment[name] && columnOf(name) === undefined);
  const change = [
    amendment.change,
    ...homeless.map((name) => `${COLUMNS[name][0]}: ${amendment[name]}`),
  ].join(" · ");
  const numbers = loggedAmendments(hl).map(({ id }) => Number(/\d+/.exec(id ?? "")?.[0] ?? 0));
  const cells = byColumn(
    [idColumn(table), `A${Math.max(0, ...numbers) + 1}`],
    ...NAMES.map((name): [number | undefined, string] => [
      columnOf(name),
      asCell((name === "change" ? change : amendment[name]) ?? "—"),
    ]),
  );
  return insertRow(hl, table, cells);
}
