import { isTitled, type LeadingIds } from "../ids";
import type { Block, Outline, PassageBlock } from "../markdown/outline";

/** A hypothesis or a record outside a table: a heading, a list item or a paragraph that opens with its id. */
export interface Entry extends LeadingIds {
  passage: PassageBlock;
  /** The blocks under the entry, up to the next entry. */
  below: Block[];
}

const MAX_BLOCKS = 40;
const EXCERPT = 400;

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
  return passage.type === "item" && block.level < passage.level + Number(block.type === "item");
}

export function entriesOf(
  { blocks }: Outline,
  idsOf: (passage: PassageBlock) => LeadingIds | undefined,
): Entry[] {
  return blocks.flatMap((passage, index) => {
    if (passage.type === "table") return [];
    const found = idsOf(passage);
    const next = found ? blocks.slice(index + 1, index + MAX_BLOCKS) : [];
    const end = next.findIndex((one) => ends(passage, one) || (one.type !== "table" && idsOf(one)));
    return found ? { ...found, passage, below: end < 0 ? next : next.slice(0, end) } : [];
  });
}

/** The start of the paragraph under a heading, which may be wrapped over several lines. */
export function textBelow(below: Block[]) {
  const lines = below.filter((block) => block.type !== "table").slice(0, 9);
  const end = lines.findIndex(({ type, line }, at) => type === "heading" || line - at !== lines[0]?.line);
  const paragraph = (end < 0 ? lines : lines.slice(0, end)).map(({ text }) => text).join(" ");
  if (paragraph.length <= EXCERPT) return paragraph || null;
  return `${paragraph.slice(0, EXCERPT).replace(/ \S*$|\p{Cs}$/u, "")}…`;
}
