import { afterId, isTitled, leadingIds, type IdReader } from "../ids";
import { isBlank } from "../markdown/inline";
import type { Block, Outline, PassageBlock, TableBlock } from "../markdown/outline";
import { topicMentioned, topicOf } from "../markdown/topics";
import type { RecordFact, RecordKind } from "../types";
import type { Warn } from "../yaml";
import { columnsOf, findColumn, idColumn, mostly, surplusOf, valueAt } from "./columns";
import {
  entriesOf,
  fieldPattern,
  isField,
  isNamed,
  linesOf,
  valuesIn,
  type Entry,
  type Wanted,
} from "./entries";

/** Each kind's usual id prefix, and the header of the column with its text. */
const KINDS = {
  decision: { prefix: "D", text: /^(?:decision|choice|решени|выбор)/i },
  question: { prefix: "Q", text: /^(?:(?:open )?question|вопрос)/i },
  fact: { prefix: "FC", text: /^(?:candidate|fact|кандидат|факт)/i },
  insight: { prefix: "SS", text: /^(?:insight|signal|инсайт|наблюдение)/i },
  update: {
    prefix: "",
    text: /^(?:what to|(?:proposed )?(?:change|update)|recommendation|что |изменени|рекомендаци)/i,
  },
  thread: { prefix: "", text: /^(?:thread|нить|тема|направление|тред)/i },
};
type Kind = keyof typeof KINDS;

const COLUMNS = {
  focus: /focus|next|фокус/i,
  detail: /rationale|reason|why|answer|resolution|implication|обоснован|почему|причин|ответ|зачем|важн/i,
  status: /status|статус/i,
  category: /categor|§|section|категор|раздел/i,
  source: /source|источник/i,
  confidence: /confidence|уверенн|достоверн/i,
};
const NOTHING =
  /^(?:no|none|n\/a|нет|отсутству\p{L}*)(?: (?:new|open|strategic|fact|hl|amendment|updates?|decisions?|новых|открытых).*|\.?| [-–—].*)$/iu;
const EXCERPT = 400;

/** A record has one id, so "D2-3" is no range. */
const readId: IdReader = (text) => {
  const [, id, rest = ""] = /^(\p{Lu}{1,3}\d+-\d+)(.*)/u.exec(text) ?? [];
  return id ? { ids: [id], rest } : leadingIds(text);
};

const isKind = (topic: string | undefined): topic is Kind => topic !== undefined && topic in KINDS;

function record(kind: RecordKind, id: string, text: string, line: number): RecordFact {
  return {
    kind,
    id,
    text,
    line,
    detail: null,
    status: null,
    category: null,
    source: null,
    confidence: null,
    focus: null,
  };
}

/** The template's "# | Decision | Rationale", in any words. */
const isTemplateShaped = (table: TableBlock) =>
  !table.section.topic &&
  table.header.length === 3 &&
  idColumn(table) === 0 &&
  !/dimension|измерени|status|статус/i.test(table.header.map(({ text }) => text).join());

/** By its section, unless its header and ids name another kind: headings get lost, renamed and translated. */
function kindOf(table: TableBlock): Kind | undefined {
  const byHeader = (Object.keys(KINDS) as Kind[]).find((kind) => {
    const { prefix, text } = KINDS[kind];
    const hasPrefix = (cell: string) => leadingIds(cell) && prefixOf(leadingIds(cell)?.ids[0]) === prefix;
    if (kind === "update") return findColumn(table, /^(?:what to update|что обновить)/i) !== undefined;
    const fits = findColumn(table, text) !== undefined || (kind === "decision" && isTemplateShaped(table));
    return fits && mostly(table, idColumn(table) ?? 0, hasPrefix);
  });
  return byHeader ?? (isKind(table.section.topic) ? table.section.topic : undefined);
}

function fromTable(table: TableBlock, kind: Kind, next: () => string, warn: Warn): RecordFact[] {
  const id =
    idColumn(table) ??
    (mostly(table, 0, (text) => /^\d+\.?$/.test(text) || leadingIds(text)) ? 0 : undefined);
  const named = findColumn(table, KINDS[kind].text);
  if (id === undefined && named === undefined) return [];
  const columns = Object.entries(COLUMNS).map(
    ([key, name]) => [key, findColumn(table, name, [id, named])] as const,
  );
  const free = columnsOf(table).filter(
    (column) => column !== id && !columns.some(([, taken]) => taken === column),
  );
  const main = named ?? free[0];
  return table.rows.flatMap((row) => {
    const [written, text] = [valueAt(row, id) ?? "", valueAt(row, main)];
    if (!text || NOTHING.test(text)) {
      if (!text && row.cells.length === 1 && leadingIds(written))
        warn(row.line, `${written} has no text, so it is left out.`);
      return [];
    }
    surplusOf(table, row, warn);
    const found = readId(written);
    const number = /^\d+(?=\.?$)/.exec(written)?.[0];
    const fact = record(
      kind,
      found?.ids[0] ?? KINDS[kind].prefix + (number ?? next()),
      main === id && found ? afterId(found.rest) : text,
      row.line,
    );
    if (table.header.length === 0) fact.detail = valueAt(row, free[1]);
    Object.assign(
      fact,
      Object.fromEntries(
        columns.flatMap(([key, column]) => (column === undefined ? [] : [[key, valueAt(row, column)]])),
      ),
    );
    if (row.cells[main ?? 0]?.inline.withdrawn) fact.status ??= "struck out";
    return fact;
  });
}

/** The start of the paragraph under a heading, which may be wrapped over several lines. */
function textBelow(below: Block[]) {
  const lines = below.filter((block) => block.type !== "table").slice(0, 9);
  const first = lines[0]?.line ?? 0;
  const end = lines.findIndex(({ type, line }, at) => type === "heading" || line !== first + at);
  const paragraph = lines
    .slice(0, end < 0 ? undefined : end)
    .map(({ text }) => text)
    .join(" ");
  return paragraph.length > EXCERPT
    ? `${paragraph.slice(0, EXCERPT).replace(/ \S*$|\p{Cs}$/u, "")}…`
    : paragraph || null;
}

const SPELLED_OUT = /^(?:decision|question|решение|вопрос) (?:[#№] ?)?(?=[DQ]?-?\d)[DQ]?-?/i;
const CARRIED_OVER = /carried|inherited|prior|previous|earlier|from iter|унаслед|предыд|прошл/i;

const prefixOf = (id = "") => id.replace(/\d.*/, "");

function fromEntry(entry: Entry, kind: Kind): RecordFact[] {
  const { passage, ids, rest } = entry;
  const lines = linesOf(entry);
  const field = (name: RegExp) => valuesIn(lines, fieldPattern(String.raw`(?:${name.source})\p{L}*`))[0];
  const text = afterId(rest) || (field(KINDS[kind].text) ?? lines.slice(0, 1).find((line) => !isField(line)));
  if (!ids[0] || !text || !isNamed(passage, entry)) return [];
  const fact = record(kind, ids[0], text, passage.line);
  if (passage.type === "heading") fact.detail = textBelow(entry.below);
  for (const key of Object.keys(COLUMNS) as (keyof typeof COLUMNS)[])
    fact[key] = field(COLUMNS[key]) ?? fact[key];
  return [fact];
}

/** A list without ids, or the bare lines that it becomes when it is copied, is numbered in its order. */
function fromList(passages: PassageBlock[], kind: Kind): RecordFact[] {
  const { prefix } = KINDS[kind];
  return passages
    .filter(({ type, level, section }) =>
      type === "item" ? level === 1 : type === "text" && section.flat && !prefix,
    )
    .filter(({ text }) => !isBlank(text) && !NOTHING.test(text))
    .map(({ text, line }, index) => record(kind, prefix + (index + 1), text, line));
}

function fromProse(outline: Outline, kind: Kind, hasTable: boolean): RecordFact[] {
  const { prefix } = KINDS[kind];
  const isOwn = ({ section: { topic, heading } }: PassageBlock) =>
    topic === kind && !CARRIED_OVER.test(heading?.text.replace(/^\P{L}*\p{L}+-?\d.*/u, "") ?? "");
  const passages = outline.passages.filter(isOwn);
  const readBy = (read: IdReader, wanted: Wanted = isOwn) =>
    entriesOf(outline, read, wanted).flatMap((entry) => fromEntry(entry, kind));
  if (passages.length === 0) return [];

  const usual = readBy((text) => {
    const found = readId(text.replace(SPELLED_OUT, prefix));
    const id = found?.ids[0] ?? "";
    return id.startsWith(prefix || "R") || (kind === "thread" && /^O?T/.test(id)) ? found : undefined;
  });
  if (usual.length > 0 || hasTable) return usual;
  const listed = fromList(passages, kind);
  // Ids of the author's own count if every entry has one: "S3: move it" alone is no id.
  const own = prefix ? readBy(readId) : [];
  if (own.length >= listed.length && new Set(own.map(({ id }) => prefixOf(id))).size === 1) return own;
  const titled = readBy(
    (text) =>
      /^\d{1,2}\. /.test(text)
        ? { ids: [prefix + parseInt(text)], rest: text.replace(/^\d+/, "") }
        : undefined,
    (passage) =>
      isOwn(passage) &&
      passage.type !== "item" &&
      (topicOf(passage.text) ?? topicMentioned(passage.text)) !== kind,
  );
  return titled.length > 0 ? titled : listed;
}

export function readRecords(outline: Outline, warn: Warn): RecordFact[] {
  const counts = new Map<Kind, number>();
  const counter = (kind: Kind) => () => String(counts.set(kind, (counts.get(kind) ?? 0) + 1).get(kind));
  const records = new Map<string, RecordFact>();
  for (const table of outline.tables) {
    const kind = kindOf(table);
    for (const fact of kind ? fromTable(table, kind, counter(kind), warn) : []) {
      // Numbers that start again in a second table name other records; a repeated id restates the same one.
      while (/^\d+$/.test(fact.id) && records.has(`${kind} ${fact.id}`))
        fact.id = String(records.size + Number(fact.id));
      records.set(`${kind} ${fact.id}`, fact);
    }
  }
  const tabled = new Set([...records.values()].map(({ kind }) => kind));
  for (const kind of Object.keys(KINDS) as Kind[])
    for (const fact of fromProse(outline, kind, tabled.has(kind)))
      if (!records.has(`${kind} ${fact.id}`)) records.set(`${kind} ${fact.id}`, fact);
  return [...records.values()];
}

/** Headings such as "G6: Instruction hierarchy", each with the start of its text. */
export function readFindings(outline: Outline): RecordFact[] {
  const findings = outline.blocks.flatMap((passage, index) => {
    const { topic = "findings" } = passage.section;
    if (passage.type !== "heading" || (topic !== "findings" && topic !== "other")) return [];
    const found = leadingIds(passage.text);
    if (!found?.ids[0] || !isTitled(found.rest) || !/^\p{L}{1,2}\d/u.test(found.ids[0])) return [];
    return {
      ...record("finding", found.ids[0], afterId(found.rest), passage.line),
      detail: textBelow(outline.blocks.slice(index + 1, index + 12)),
    };
  });
  return [...new Map(findings.map((finding) => [finding.id, finding])).values()];
}
