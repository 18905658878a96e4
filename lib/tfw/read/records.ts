import { afterId, type IdReader } from "../ids";
import { isBlank } from "../markdown/inline";
import type { Outline, PassageBlock } from "../markdown/outline";
import { topicMentioned, topicOf } from "../markdown/topics";
import type { RecordFact } from "../types";
import type { Warn } from "../yaml";
import {
  entriesOf,
  fieldPattern,
  isField,
  isNamed,
  linesOf,
  textBelow,
  valuesIn,
  type Entry,
  type Wanted,
} from "./entries";
import {
  ALL_KINDS,
  CARRIED_OVER,
  FIELDS,
  KINDS,
  NOTHING,
  prefixOf,
  readId,
  record,
  type Kind,
} from "./record-kinds";
import { fromTables, hasDecisionIds } from "./record-tables";

const SPELLED_OUT = /^(?:decision|question|решение|вопрос) (?:[#№] ?)?(?=[DQ]?-?\d)[DQ]?-?/i;

function fromEntry(entry: Entry, kind: Kind): RecordFact[] {
  const { passage, ids, rest } = entry;
  const lines = linesOf(entry);
  const field = (name: RegExp) => valuesIn(lines, fieldPattern(String.raw`(?:${name.source})\p{L}*`))[0];
  const text = afterId(rest) || (field(KINDS[kind].text) ?? lines.slice(0, 1).find((line) => !isField(line)));
  if (!ids[0] || !text || !isNamed(passage, entry)) return [];
  const fact = record(kind, ids[0], text, passage.line);
  if (passage.type === "heading") fact.detail = textBelow(entry.below);
  for (const [key, name] of FIELDS) fact[key] = field(name) ?? fact[key];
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

const byNumber =
  (prefix: string): IdReader =>
  (text) =>
    /^\d{1,2}\. /.test(text) ? { ids: [prefix + parseInt(text)], rest: text.replace(/^\d+/, "") } : undefined;

function fromProse(outline: Outline, kind: Kind, tabled: RecordFact[]): RecordFact[] {
  const { prefix } = KINDS[kind];
  const isOwn = ({ section }: PassageBlock) =>
    section.topic === kind && !(kind === "decision" && CARRIED_OVER.test(section.heading?.text ?? ""));
  const passages = outline.passages.filter(isOwn);
  if (passages.length === 0) return [];
  const readBy = (read: IdReader, wanted: Wanted = isOwn) =>
    entriesOf(outline, read, wanted).flatMap((entry) => fromEntry(entry, kind));
  const usualId: IdReader = (text) => {
    const found = readId(text.replace(SPELLED_OUT, prefix));
    const written = prefixOf(found?.ids[0]);
    return (prefix ? written === prefix : /^(?:R|O?T)$/.test(written)) ? found : undefined;
  };

  // Beside a table, a line that opens with an id is a remark, unless its id is the next.
  if (tabled.length > 0) {
    const next = tabled.at(-1)?.id.replace(/\d+$/, (number) => `${Number(number) + 1}`);
    const added = readBy(usualId);
    const start = added.findIndex(({ id }) => id === next);
    const headings = readBy(usualId, (passage) => isOwn(passage) && passage.type === "heading");
    return [...headings, ...(start < 0 ? [] : added.slice(start))];
  }
  const usual = readBy(usualId);
  // In a list without ids, one that turns up refers to an earlier record.
  const unnamed = fromList(passages, kind).filter(({ line }) => !usual.some((fact) => fact.line === line));
  const isListFirst =
    (unnamed[0]?.line ?? Infinity) < (usual[0]?.line ?? 0) && !usual.some(({ id }) => id === unnamed[0]?.id);
  if (usual.length > 0) return isListFirst && unnamed.length > usual.length ? [...unnamed, ...usual] : usual;
  // Ids of the author's own count if every entry has one: "S3: move it" alone is no id.
  const [listed, own] = [fromList(passages, kind), prefix ? readBy(readId) : []];
  const [series, other] = new Set(own.map(({ id }) => prefixOf(id)));
  if (own.length >= listed.length && series && !other && !/^[HC]$/.test(series)) return own;
  const isTitle = ({ type, text }: PassageBlock) =>
    type !== "item" && (topicOf(text) ?? topicMentioned(text)) !== kind;
  const titled = readBy(byNumber(prefix), (passage) => isOwn(passage) && isTitle(passage));
  return titled.length > 0 ? titled : listed;
}

function warnOfUnreadDecisions({ blocks }: Outline, warn: Warn) {
  const unread = blocks.find((block) => {
    if (CARRIED_OVER.test(block.section.heading?.text ?? "")) return false;
    if (block.type === "table") return hasDecisionIds(block);
    const found = block.section.topic ? undefined : readId(block.text);
    return found && prefixOf(found.ids[0]) === "D" && isNamed(block, found);
  });
  if (unread)
    warn(unread.line, "If these are decisions, they are not read. Put them under the heading Decisions.");
}

/** Tables have the last word. Headings, lists and paragraphs add what those lack. */
export function readRecords(outline: Outline, warn: Warn): RecordFact[] {
  const tabled = fromTables(outline.tables, warn);
  const written = ALL_KINDS.flatMap((kind) =>
    fromProse(
      outline,
      kind,
      tabled.filter((fact) => fact.kind === kind),
    ),
  );
  const records = new Map<string, RecordFact>();
  for (const fact of [...tabled, ...written])
    if (!records.has(`${fact.kind} ${fact.id}`)) records.set(`${fact.kind} ${fact.id}`, fact);
  if (![...records.values()].some(({ kind }) => kind === "decision")) warnOfUnreadDecisions(outline, warn);
  return [...records.values()];
}
