import { afterId, isTitled, type IdReader } from "../ids";
import { isBlank } from "../markdown/inline";
import type { Block, Outline, PassageBlock } from "../markdown/outline";
import { topicOf } from "../markdown/topics";
import type { RecordFact } from "../types";
import type { Warn } from "../yaml";
import { entriesOf, isNamed, textBelow, type Entry } from "./entries";
import { ALL_KINDS, CARRIED_OVER, KINDS, NOTHING, prefixOf, readId, record, type Kind } from "./record-kinds";
import { fromTables, hasDecisionIds } from "./record-tables";

const readRecordId: IdReader = (text) =>
  readId(text.replace(/^(?:decision|решение) (?:[#№] ?)?D?-?(?=\d)/i, "D"));

/** What stands under an entry is its detail, or its text if the entry's own line holds only the id. */
function fromEntry(entry: Entry, kind: Kind): RecordFact[] {
  const [id, title, below] = [entry.ids[0], afterId(entry.rest), textBelow(entry.below)];
  const text = title || below;
  if (!id || !text || !isNamed(entry.passage, entry)) return [];
  return [{ ...record(kind, id, text, entry.passage.line), detail: title ? below : null }];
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

/** Entries with ids, or else the section's list. Beside a table only a heading is an entry, and a line is a remark. */
function fromProse(outline: Outline, kind: Kind, tabled: RecordFact[]): RecordFact[] {
  const hasTable = tabled.some((fact) => fact.kind === kind);
  const isOwn = ({ section, type }: PassageBlock) =>
    section.topic === kind &&
    (!hasTable || type === "heading") &&
    !(kind === "decision" && CARRIED_OVER.test(section.heading?.text ?? ""));
  const listed = fromList(outline.passages.filter(isOwn), kind);
  const named = entriesOf(outline, readRecordId, isOwn).flatMap((entry) => fromEntry(entry, kind));
  // Ids of the author's own count if every entry has one: "S3: move it" alone is no id.
  const series = [...new Set(named.map(({ id }) => prefixOf(id)))].join();
  const hasOwnIds = !hasTable && named.length >= listed.length && !/^[HC]$|,/.test(series);
  const own = named.filter(({ id }) => hasOwnIds || prefixOf(id) === KINDS[kind].prefix);
  const unnamed = listed.filter(({ line }) => !own.some((fact) => fact.line === line));
  return unnamed.length > own.length && own[0]?.id !== unnamed[0]?.id ? [...unnamed, ...own] : own;
}

/** Whether a block of a RES that gave no decision seems to hold one. */
function seemsToDecide(block: Block) {
  const { topic, heading } = block.section;
  const text = block.type === "table" ? (block.rows[0]?.cells[1]?.text ?? "") : block.text;
  if (CARRIED_OVER.test(heading?.text ?? "") || NOTHING.test(text) || isBlank(text)) return false;
  const [id] = readId(text)?.ids ?? [];
  if (block.type === "table") return topic === "decision" || hasDecisionIds(block);
  if (topic !== "decision") return !topic && prefixOf(id) === "D";
  return id !== undefined || (/^\d+\. /.test(text) && !topicOf(text));
}

/** Beside a table, a line may still be meant as a record: an item without an id, or one with an id that was not read. */
function warnOfRemarks({ passages }: Outline, kind: Kind, records: RecordFact[], warn: Warn) {
  const { prefix } = KINDS[kind];
  const own = records.filter((fact) => fact.kind === kind);
  const read = new Set<unknown>(own.flatMap(({ id, line }) => [id, line]));
  for (const { text, type, level, line, section } of passages) {
    if (section.topic !== kind || CARRIED_OVER.test(section.heading?.text ?? "")) continue;
    const { ids: [id] = [], rest = "" } = readRecordId(text) ?? {};
    const isOwnId =
      id === prefix + (own.length + 1) || (isTitled(rest) && [prefixOf(id), ""].includes(prefix));
    const isEntry = id ? isOwnId : type === "item" && level === 1 && !NOTHING.test(text);
    if (isEntry && ![id, line, section.heading?.line].some((key) => read.has(key)))
      warn(line, "Beside a table, this line is read as a remark. If it is an entry, make it a row.");
  }
}

/** Tables have the last word. Headings, lists and paragraphs add what those lack. */
export function readRecords(outline: Outline, warn: Warn): RecordFact[] {
  const tabled = fromTables(outline.tables, warn);
  const records = new Map<string, RecordFact>();
  for (const fact of [...tabled, ...ALL_KINDS.flatMap((kind) => fromProse(outline, kind, tabled))])
    if (!records.has(`${fact.kind} ${fact.id}`)) records.set(`${fact.kind} ${fact.id}`, fact);
  const all = [...records.values()];
  for (const kind of ALL_KINDS)
    if (tabled.some((one) => one.kind === kind)) warnOfRemarks(outline, kind, all, warn);
  const unread = !all.some(({ kind }) => kind === "decision") && outline.blocks.find(seemsToDecide);
  if (unread)
    warn(unread.line, "If this is a decision, make it a row of a table under Decisions: | D1 | text |.");
  return all;
}
