import { afterId, leadingIds } from "../ids";
import type { TableBlock } from "../markdown/outline";
import type { RecordFact } from "../types";
import type { Warn } from "../yaml";
import { columnsOf, findColumn, idColumn, mostly, nameOf, surplusOf, valueAt } from "./columns";
import { DIMENSION } from "./dimensions";
import { ALL_KINDS, CARRIED_OVER, KINDS, NOTHING, prefixOf, readId, record, type Kind } from "./record-kinds";

/** The other fields of a record, by the names of their columns. */
const COLUMNS = {
  focus: /focus|next|фокус/i,
  detail: /rationale|reason|why|answer|resolution|implication|basis|основан|почему|причин|ответ|зачем|важн/i,
  status: /status|статус/i,
  category: /categor|§|section|категор|раздел/i,
  source: /source|источник/i,
  confidence: /confidence|уверенн|достоверн/i,
};
const FIELDS = Object.entries(COLUMNS) as [keyof typeof COLUMNS, RegExp][];

const hasIdsOf = (table: TableBlock, kind: Kind) =>
  mostly(table, idColumn(table) ?? 0, (cell) =>
    leadingIds(cell)?.ids.some((id) => prefixOf(id) === KINDS[kind].prefix),
  );

/** By its section, unless its header and ids name another kind: headings get lost, renamed and translated. */
function kindOf(table: TableBlock): Kind | undefined {
  const byHeader = ALL_KINDS.find((kind) =>
    kind === "update"
      ? findColumn(table, /^(?:what to update|что обновить)/i) !== undefined
      : findColumn(table, KINDS[kind].text) !== undefined &&
        hasIdsOf(table, kind) &&
        findColumn(table, DIMENSION) === undefined,
  );
  return byHeader ?? ALL_KINDS.find((kind) => kind === table.section.topic);
}

/** Rows with ids such as D1, under a heading that the format does not know. */
export const hasDecisionIds = (table: TableBlock) =>
  (!table.section.topic || table.section.topic === "other") &&
  hasIdsOf(table, "decision") &&
  findColumn(table, DIMENSION) === undefined;

/** A table with ids such as D1 holds decisions if it gives reasons. */
const looksLikeDecisions = (table: TableBlock) =>
  hasDecisionIds(table) &&
  !CARRIED_OVER.test(table.section.heading?.text ?? "") &&
  findColumn(table, /^(?:rationale|reason|why|basis|grounds|о(?:бо)?снован|почему|причин)/i) !== undefined;

/** A row without an id of its own gets its number, or the next that is free. */
function fromTable(table: TableBlock, kind: Kind, freeId: (wanted?: number) => string, warn: Warn) {
  const id =
    idColumn(table) ??
    (mostly(table, 0, (text) => /^\d+\.?$/.test(text) || leadingIds(text)) ? 0 : undefined);
  const named = findColumn(table, KINDS[kind].text);
  // "Dimension | Choice" spells out a configuration.
  const isConfiguration = DIMENSION.test(nameOf(table, 0)) && /^(?:choice|выбор)/i.test(nameOf(table, 1));
  if (id === undefined && (named === undefined || isConfiguration)) return [];
  const fields = FIELDS.map(([key, name]) => ({ key, column: findColumn(table, name, [id, named]) }));
  const free = columnsOf(table).filter(
    (column) => column !== id && !fields.some((field) => field.column === column),
  );
  const main = named ?? free[0];
  const seen = new Set<string>();
  return table.rows.flatMap((row) => {
    const [written, text] = [valueAt(row, id) ?? "", valueAt(row, main)];
    const found = readId(written);
    if (!text && found && row.cells.length === 1)
      warn(row.line, `${written} has no text, so it is left out.`);
    if (!text || NOTHING.test(text)) return [];
    surplusOf(table, row, warn);
    const own = found?.ids[0] ?? freeId(/^\d{1,6}\.?$/.test(written) ? parseInt(written) : undefined);
    if (seen.has(own)) warn(row.line, `${own} is in this table twice. The later row counts.`);
    else if (kind === "decision" && parseInt(written) && own !== `D${parseInt(written)}`)
      warn(row.line, `An earlier decision has this number, so this one is read as ${own}.`);
    seen.add(own);
    const fact = record(kind, own, main === id && found ? afterId(found.rest) : text, row.line);
    for (const { key, column } of fields) fact[key] = valueAt(row, column);
    if (table.header.length === 0) fact.detail = valueAt(row, free[1]);
    if (row.cells[main ?? 0]?.inline.withdrawn) fact.status ??= "struck out";
    return fact;
  });
}

/** Numbers that start again in a second table name other records; a repeated id restates the same one. */
export function fromTables(tables: TableBlock[], warn: Warn): RecordFact[] {
  const kinds = tables.map(kindOf);
  const unnamed = kinds.includes("decision") ? undefined : tables.find(looksLikeDecisions);
  const highest = new Map<Kind, number>();
  const records = new Map<string, RecordFact>();
  for (const [index, table] of tables.entries()) {
    const kind = kinds[index] ?? (table === unnamed ? "decision" : undefined);
    if (!kind) continue;
    const earlier = highest.get(kind) ?? 0;
    const note = (number: number) => highest.set(kind, Math.max(highest.get(kind) ?? 0, number));
    const freeId = (wanted = 0) => {
      const number = wanted > earlier ? wanted : (highest.get(kind) ?? 0) + 1;
      note(number);
      return KINDS[kind].prefix + number;
    };
    for (const fact of fromTable(table, kind, freeId, warn)) {
      if (prefixOf(fact.id) === KINDS[kind].prefix) note(Number(/\d+/.exec(fact.id)?.[0] ?? 0));
      records.set(`${kind} ${fact.id}`, fact);
    }
  }
  return [...records.values()];
}
