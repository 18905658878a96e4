import { afterId, isTitled, leadingIds, type IdReader } from "../ids";
import { isBlank } from "../markdown/inline";
import type { Block, Outline, PassageBlock } from "../markdown/outline";
import { topicMentioned, topicOf } from "../markdown/topics";
import type { RecordFact } from "../types";
import type { Warn } from "../yaml";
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
import { ALL_KINDS, FIELDS, KINDS, NOTHING, prefixOf, readId, record, type Kind } from "./record-kinds";
import { fromTables } from "./record-tables";

const EXCERPT = 400;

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
const CARRIED_OVER =
  /^\P{L}*(?:decisions |решения )?(?:carried|from (?:iter|prev|earlier)|из (?:предыд|прошл|итерац)|(?:inherited|prior|previous|earlier|унаслед|предыд|прошл)\p{L}*(?:$| \(| from| decisions| iter| решени| итерац| из ))/iu;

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
  return [...records.values()];
}

/** Headings such as "G6: Instruction hierarchy", each with the start of its text. */
export function readFindings(outline: Outline): RecordFact[] {
  const findings = outline.blocks.flatMap((passage, index) => {
    const { topic = "findings" } = passage.section;
    if (passage.type !== "heading") return [];
    // Elsewhere an id is that of a record or a configuration, unless only findings have its letter.
    if (topic !== "findings" && topic !== "other" && !/^[GE]\d/.test(passage.text)) return [];
    const found = leadingIds(passage.text);
    if (!found?.ids[0] || !isTitled(found.rest) || !/^\p{L}{1,2}\d/u.test(found.ids[0])) return [];
    return {
      ...record("finding", found.ids[0], afterId(found.rest), passage.line),
      detail: textBelow(outline.blocks.slice(index + 1, index + 12)),
    };
  });
  return [...new Map(findings.map((finding) => [finding.id, finding])).values()];
}
