import { afterId, leadingIds, type IdReader } from "../ids";
import { NOTHING } from "../markdown/inline";
import type { Section, TableBlock } from "../markdown/outline";
import type { RecordFact, RecordKind } from "../types";
import type { Warn } from "../yaml";
import { columnsOf, findColumn, idColumn, mostly, nameOf, surplusOf, valueAt } from "./columns";
import { DIMENSION } from "./dimensions";

/** Each kind's usual id prefix, and the header of the column with its text. */
export const KINDS = [
  { kind: "decision", prefix: "D", column: /^(?:decision|choice|решени|выбор)/i },
  { kind: "question", prefix: "Q", column: /^(?:(?:open )?question|вопрос)/i },
  { kind: "fact", prefix: "FC", column: /^(?:candidate|fact|кандидат|факт)/i },
  { kind: "insight", prefix: "SS", column: /^(?:insight|signal|инсайт|наблюдение)/i },
  {
    kind: "update",
    prefix: "",
    column: /^(?:what to|(?:proposed )?(?:change|update)|recommendation|что |изменени|рекомендаци)/i,
  },
  { kind: "thread", prefix: "", column: /^(?:thread|нить|тема|направление|тред)/i },
] as const;
export type Kind = (typeof KINDS)[number];

/** The other fields of a record, by the names of their columns. */
const FIELDS = [
  ["focus", /focus|next|фокус/i],
  [
    "detail",
    /rationale|reason|why|answer|resolution|implication|basis|основан|почему|причин|ответ|зачем|важн/i,
  ],
  ["status", /status|статус/i],
  ["category", /categor|§|section|категор|раздел/i],
  ["source", /source|источник/i],
  ["confidence", /confidence|уверенн|достоверн/i],
] as const;
const UNSTATED = { detail: null, status: null, category: null, source: null, confidence: null, focus: null };

export function record(kind: RecordKind, id: string, text: string, line: number): RecordFact {
  return { kind, id, text, line, ...UNSTATED };
}

/** A record has one id, so "D2-3" is no range. */
export const readId: IdReader = (text) => {
  const [, id, rest = ""] = /^(\p{Lu}\p{L}{0,3}\d+[-_.]\p{Lu}{0,2}\d+)(.*)/u.exec(text) ?? [];
  return id ? { ids: [id], rest } : leadingIds(text.replace(/^(?:decision|решение) (?=\d)/i, "D"));
};

export const prefixOf = (text = "") => readId(text)?.ids[0]?.replace(/\d.*/, "");

/** Whether a section lists decisions that an earlier iteration took. */
export const isCarriedOver = ({ topic = "decision", heading }: Section) =>
  topic === "decision" &&
  /^\P{L}*(?:decisions |решения )?(?:carried|from (?:iter|prev|earlier)|(?:inherited|prior|previous|earlier)(?:$| \(| from| decisions)|из (?:предыд|прошл|итерац)|унаслед|предыд)/iu.test(
    heading?.text ?? "",
  );

export const hasIdsOf = (table: TableBlock, prefix: string) =>
  findColumn(table, DIMENSION) === undefined &&
  mostly(table, idColumn(table) ?? 0, (cell) => prefixOf(cell) === prefix);

/** By its section, unless its header and ids name another kind: headings get lost, renamed and translated. */
function kindOf(table: TableBlock) {
  const isNamed = ({ kind, prefix, column }: Kind) =>
    kind === "update"
      ? findColumn(table, /^(?:what to update|что обновить)/i) !== undefined
      : findColumn(table, column) !== undefined && hasIdsOf(table, prefix);
  return KINDS.find(isNamed) ?? KINDS.find(({ kind }) => kind === table.section.topic);
}

/** Under a heading that the format does not know, a table with ids such as D1 holds decisions if it gives reasons. */
const looksLikeDecisions = (table: TableBlock) =>
  (table.section.topic ?? "other") === "other" &&
  !isCarriedOver(table.section) &&
  hasIdsOf(table, "D") &&
  findColumn(table, /^(?:rationale|reason|why|basis|grounds|о(?:бо)?снован|почему|причин)/i) !== undefined;

/** A kind's records in all tables. Numbers that start again in a second table name other records; a repeated id restates one. */
export function fromTables(tables: TableBlock[], own: Kind, warn: Warn): RecordFact[] {
  const records = new Map<string, RecordFact>();
  const known = tables.filter((table) => kindOf(table) === own);
  for (const table of known.length > 0 || own.kind !== "decision"
    ? known
    : tables.filter(looksLikeDecisions)) {
    const id =
      idColumn(table) ?? (mostly(table, 0, (text) => parseInt(text) || leadingIds(text)) ? 0 : undefined);
    const named = findColumn(table, own.column);
    // "Dimension | Choice" spells out a configuration.
    if (id === undefined && (named === undefined || DIMENSION.test(nameOf(table, 0)))) continue;
    const columns = FIELDS.map(([, name]) => findColumn(table, name, [id, named]));
    const free = columnsOf(table).filter((column) => column !== id && !columns.includes(column));
    const main = named ?? free[0];
    for (const row of table.rows) {
      const [written, text] = [valueAt(row, id) ?? "", valueAt(row, main)];
      const found = readId(written);
      if (!text && found && row.cells.length === 1)
        warn(row.line, `${written} has no text, so it is left out.`);
      if (!text || NOTHING.test(text)) continue;
      surplusOf(table, row, warn);
      let number = parseInt(written) || records.size + 1;
      while (records.has(own.prefix + number)) number = Math.max(number, records.size) + 1;
      const fact = record(
        own.kind,
        found?.ids[0] ?? own.prefix + number,
        main === id && found ? afterId(found.rest) : text,
        row.line,
      );
      if ((records.get(fact.id)?.line ?? 0) >= table.line)
        warn(row.line, `${fact.id} is in this table twice. The later row counts.`);
      else if (own.kind === "decision" && number > parseInt(written))
        warn(row.line, `An earlier decision has this number, so this one is read as ${fact.id}.`);
      for (const [at, [key]] of FIELDS.entries()) fact[key] = valueAt(row, columns[at]);
      if (table.header.length === 0) fact.detail = valueAt(row, free[1]);
      if (row.cells[main ?? 0]?.inline.withdrawn) fact.status ??= "struck out";
      records.set(fact.id, fact);
    }
  }
  return [...records.values()];
}
