import { idFirst, isTitled, type IdReader, type LeadingIds } from "../ids";
import type { Block, Outline, PassageBlock, TableBlock } from "../markdown/outline";

/** A record outside a table: a heading, a list item or a paragraph that opens with its id. */
export interface Entry extends LeadingIds {
  passage: PassageBlock;
  /** The blocks under the entry, up to the next entry. */
  below: Block[];
}

export type Wanted = (passage: PassageBlock) => unknown;

const MAX_BLOCKS = 40;
/** Field labels that continue a list item although they are not indented under it. */
const FIELD = /^(?:\S+ )?(?:status|verdict|evidence|rationale|статус|вердикт|обоснование) ?:/i;

/** Between two fields of one line: "HL: open | RES: refuted". */
const NEXT_FIELD = / [|·→] (?=(?:\p{L}+ )?\p{L}+: )(?<=: .{1,80})/u;

/** Whether an id is the name of what follows, rather than the first word of a sentence. */
export const isNamed = ({ type, markdown }: PassageBlock, { rest }: LeadingIds) =>
  type === "heading" ||
  isTitled(rest) ||
  /^[:.]?$/.test(rest) ||
  (/^\P{L}{0,6}(\*\*|__)[^\s*]+\1/u.test(markdown) && !/^ \p{Ll}/u.test(rest));

/** A list item ends at whatever is not indented under it, such as a table after the list's last entry. */
function ends(passage: PassageBlock, block: Block) {
  if (block.type === "table") return passage.type === "item";
  if (block.type === "heading") return passage.type !== "heading" || block.level <= passage.level;
  const isInside = block.type === "item" ? block.level > passage.level : block.level >= passage.level;
  return passage.type === "item" && !isInside && !FIELD.test(block.text);
}

/** What stands under the passage at this index, up to the next of its rank or one that opens another entry. */
function under(blocks: Block[], index: number, opensAnother?: Wanted) {
  const [passage, ...next] = blocks.slice(index, index + MAX_BLOCKS) as [PassageBlock, ...Block[]];
  const end = next.findIndex((one) => ends(passage, one) || (one.type !== "table" && opensAnother?.(one)));
  return end < 0 ? next : next.slice(0, end);
}

export function entriesOf({ blocks }: Outline, read: IdReader, wanted: Wanted): Entry[] {
  const idsOf = ({ type, text, section: { topic = "findings" } }: PassageBlock) => {
    // Among findings and records, an id in brackets after a title is a reference.
    const isReference = text.endsWith(")") && ["findings", "decision", "question"].includes(topic);
    return read(type === "heading" && !isReference ? idFirst(text) : text);
  };
  return blocks.flatMap((passage, index) => {
    if (passage.type === "table" || !wanted(passage)) return [];
    const found = idsOf(passage);
    return found ? { ...found, passage, below: under(blocks, index, idsOf) } : [];
  });
}

/** The items of a list numbered 1, 2, 3 as entries, their ids made of a prefix and their numbers. */
export function numberedEntries({ blocks }: Outline, prefix: string, wanted: Wanted): Entry[] {
  let number = 0;
  return blocks.flatMap((passage, index) => {
    if (passage.type !== "item" || !passage.ordinal || passage.level > 1 || !wanted(passage)) return [];
    number = Math.max(number + 1, passage.ordinal);
    return { ids: [prefix + number], rest: `: ${passage.text}`, passage, below: under(blocks, index) };
  });
}

/** A table of one row, or of two columns, is a list of fields. */
function fieldsOf({ header, rows }: TableBlock) {
  const pairs =
    rows.length === 1 && header.length > 2
      ? header.map((name, at) => [name, rows[0]?.cells[at]])
      : [header, ...rows.map(({ cells }) => cells)].filter(({ length }) => length === 2);
  return pairs.map(([name, value]) => `${name?.text}: ${value?.text ?? ""}`);
}

/** A table that follows the last entry may be about some other id, which its first cell then holds. */
function isAboutAnother({ rows }: TableBlock, ids: string[]) {
  const first = rows[0]?.cells[0]?.text ?? "";
  return /^\p{Lu}\d+\p{Ll}?$/u.test(first) && !ids.includes(first);
}

/** The text under an entry. A small table, or a label above its text, reads as "Name: value". */
export const linesOf = ({ below, ids }: Entry) =>
  below.flatMap((block, at) => {
    if (block.type === "table") return isAboutAnother(block, ids) ? [] : fieldsOf(block);
    const next = below[at + 1];
    const isLabel = block.type === "heading" || block.text.endsWith(":");
    return isLabel && next && next.type !== "table"
      ? `${block.text.replace(/:$/, "")}: ${next.text}`
      : block.text.split(NEXT_FIELD);
  });

/** Matches "Name: value" for these names, and captures the value. */
export const fieldPattern = (names: string) =>
  new RegExp(String.raw`^\P{L}{0,4}(?:${names})(?: \([^()]*\))?(?: ?:| [—–-]) ?(.+)`, "iu");

export const valuesIn = (lines: string[], field: RegExp) =>
  lines.flatMap((text) => field.exec(text)?.[1] ?? []);

export const isField = (text: string) => /^(?:[^\s:]+ ){0,2}[^\s:]+: /.test(text);

const EXCERPT = 400;

/** The start of the paragraph under a heading, which may be wrapped over several lines. */
export function textBelow(below: Block[]) {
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
