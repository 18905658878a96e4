import type {
  BlockContent,
  Blockquote,
  Emphasis,
  Heading,
  Link,
  List,
  Nodes,
  Paragraph,
  PhrasingContent,
  Strong,
  Table,
} from "mdast";

/**
 * The one model of a brief: a Markdown syntax tree. It holds no HTML, image or footnote, and links only to stored
 * sources and to its own list of references, so each rendering can take every value as text.
 */
export interface Brief {
  title: string;
  blocks: BlockContent[];
}

/** What does not apply is left out. */
type Absent = false | null | undefined | 0 | "";
export type Words = string | PhrasingContent | Absent | Words[];
export type Blocks = BlockContent | Absent | Blocks[];

export function phrasing(words: Words): PhrasingContent[] {
  if (!words) return [];
  if (Array.isArray(words)) return words.flatMap(phrasing);
  return [typeof words === "string" ? { type: "text", value: words } : words];
}

export const flat = (blocks: Blocks): BlockContent[] =>
  Array.isArray(blocks) ? blocks.flatMap(flat) : blocks ? [blocks] : [];

export const joined = (separator: string, parts: Words[]): Words =>
  parts.filter((part) => phrasing(part).length).map((part, index) => [index > 0 && separator, part]);

/** A `caution` warns the reader, and an `aside` is the brief's own remark. Markdown shows them as bold and italics. */
type Look = "caution" | "aside";
const looking = (look: Look) => ({ data: { hProperties: { className: [look] } } });
export const hasLook = ({ data }: Nodes, look: Look) => `${data?.hProperties?.className}` === look;

export const strong = (...words: Words[]): Strong => ({ type: "strong", children: phrasing(words) });
/** Markdown cannot put italics right inside italics. */
export const emphasis = (...words: Words[]): Emphasis => ({
  type: "emphasis",
  children: phrasing(words).flatMap((node) => (node.type === "emphasis" ? node.children : node)),
});
export const caution = (...words: Words[]) => ({ ...strong("⚠ ", words), ...looking("caution") });
export const aside = (...words: Words[]) => ({ ...emphasis(words), ...looking("aside") });
export const link = (url: string, words: Words): Link => ({ type: "link", url, children: phrasing(words) });

export function paragraph(...words: Words[]): Paragraph | undefined {
  const children = phrasing(words);
  return children.length ? { type: "paragraph", children } : undefined;
}

export const heading = (depth: Heading["depth"], ...words: Words[]): Heading => ({
  type: "heading",
  depth,
  children: phrasing(words),
});

export const blockquote = (...blocks: Blocks[]): Blockquote => ({
  type: "blockquote",
  children: flat(blocks),
});

export function list(items: Blocks[], { ordered = false } = {}): List | undefined {
  const children = items
    .map((item) => ({ type: "listItem" as const, spread: flat(item).length > 1, children: flat(item) }))
    .filter((item) => item.children.length);
  return children.length ? { type: "list", ordered, spread: false, children } : undefined;
}

export const table = (rows: Words[][]): Table => ({
  type: "table",
  children: rows.map((cells) => ({
    type: "tableRow",
    children: cells.map((cell) => ({ type: "tableCell", children: phrasing(cell) })),
  })),
});

/** A section with nothing in it has no heading either. */
export const section = (title: string, ...blocks: Blocks[]) =>
  flat(blocks).length ? [heading(2, title), ...flat(blocks)] : [];
