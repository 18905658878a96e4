import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { visit } from "unist-util-visit";
import { pairTags } from "@/lib/tfw/markdown/pair-tags";
import type { Span } from "./quote";

/** What a reader sees of a text, tied back to its Markdown. */
export interface Page {
  markdown: string;
  /** The visible characters, without spaces. */
  squeezed: string;
  /** Where each visible character starts and ends in the Markdown. */
  starts: number[];
  ends: number[];
  /** Emphasis, links, code and tags: markup that an edit must take whole or leave alone. */
  marks: Span[];
  cells: Span[];
}

const MARKS = ["strong", "emphasis", "delete", "link", "linkReference", "image", "inlineCode", "tagged"];
const FRONT_MATTER = /^---[ \t]*\r?\n([^]*?\n)---[ \t]*(?:\r?\n|$)/;
const ENTITY = /^&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/i;

export const MAX_PAGE_CHARACTERS = 300_000;

/** Null for a text that is too long, or nests too deep, to read. */
export function tryReadPage(markdown: string): Page | null {
  if (markdown.length > MAX_PAGE_CHARACTERS) return null;
  try {
    return readPage(markdown);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

export function readPage(markdown: string): Page {
  const page: Page = { markdown, squeezed: "", starts: [], ends: [], marks: [], cells: [] };
  const [frontMatter = "", fields = ""] = FRONT_MATTER.exec(markdown) ?? [];
  addText(page, fields, { start: "---".length, end: frontMatter.length });
  const body = "\n".repeat(frontMatter.length) + markdown.slice(frontMatter.length);
  const tree = fromMarkdown(body, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  let around = { start: 0, end: body.length };
  visit(pairTags(tree, body), (node, index = 0, parent) => {
    const span = spanOf(node);
    if (!span) {
      // A bare address after an open bracket, as in a quotation, leaves the text around it without a position.
      around = (parent && spanOf(parent)) ?? around;
      const before = parent?.children[index - 1]?.position?.end.offset ?? 0;
      const start = Math.max(around.start, before, page.ends.at(-1) ?? 0);
      if (node.type === "text") addText(page, node.value, { start, end: around.end });
      return;
    }
    // Cells beyond the header's are not shown.
    if (node.type === "table") for (const row of node.children) row.children.splice(node.align?.length ?? 0);
    if (MARKS.includes(node.type)) page.marks.push(span);
    if (node.type === "tableCell") page.cells.push(span);
    if ("value" in node) addText(page, node.value, contentOf(node, span, markdown));
    if (node.type === "image") addText(page, node.alt ?? "", span);
  });
  return page;
}

function spanOf({ position }: Nodes): Span | null {
  const [start, end] = [position?.start.offset, position?.end.offset];
  return start === undefined || end === undefined ? null : { start, end };
}

/** Skips a code block's opening fence, whose language is not part of its text. */
function contentOf(node: Nodes, { start, end }: Span, markdown: string): Span {
  const fence = node.type === "code" ? /^ {0,3}(?:```|~~~).*/.exec(markdown.slice(start, end)) : null;
  return { start: start + (fence?.[0].length ?? 0), end };
}

/** Walks a node's text and its Markdown together, stepping over escapes and the markers of quotes. */
function addText(page: Page, text: string, { start, end }: Span) {
  const markdown = page.markdown.slice(start, end);
  const add = (character: string, from: number, to: number) => {
    if (/\s/.test(character)) return;
    page.squeezed += character;
    page.starts.push(start + from);
    page.ends.push(start + to);
  };
  for (let index = 0, at = 0; index < text.length; index++) {
    const character = text.charAt(index);
    const entity = markdown[at] === "&" ? ENTITY.exec(markdown.slice(at, at + 34))?.[0] : undefined;
    const decoded = entity && !text.startsWith(entity, index);
    const found = decoded ? at : markdown.indexOf(character, at);
    const next = decoded ? at + entity.length : found < 0 ? at : found + 1;
    add(character, found < 0 || markdown.slice(at, found) === "\\" ? at : found, next);
    at = next;
  }
}

/** The span of Markdown behind a span of visible characters. */
export const markdownSpanOf = (page: Page, { start, end }: Span): Span => ({
  start: page.starts[start] ?? 0,
  end: page.ends[end - 1] ?? 0,
});

/** The visible characters within a span of Markdown. */
export function visibleIn({ starts }: Page, { start, end }: Span): Span {
  const firstFrom = (offset: number) => {
    const index = starts.findIndex((one) => one >= offset);
    return index < 0 ? starts.length : index;
  };
  return { start: firstFrom(start), end: firstFrom(end) };
}
