import type { Html, Nodes, Parent, Root, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { toString } from "mdast-util-to-string";
import { visit } from "unist-util-visit";

/** An HTML element that was written inside Markdown. */
interface Tagged extends Parent {
  type: "tagged";
  data: { hName: string; hProperties: Record<string, string | boolean> };
}

declare module "mdast" {
  interface RootContentMap {
    tagged: Tagged;
  }
}

const INLINE = /^(a|b|br|code|del|em|i|img|ins|kbd|s|samp|span|strong|sub|sup|var)$/;
const BLOCK = /^(blockquote|details|div|h[1-6]|hr|li|ol|p|summary|t(able|body|d|h|head|r)|ul)$/;
const EMPTY = /^(br|hr|img)$/;
const HOLDS_BLOCKS = ["root", "listItem", "blockquote", "footnoteDefinition"];
const MAX_DEPTH = 40;

const TOKEN = /<\/?[a-z][^<>]*>|<[!?]|[^<]+|</gi;
const TAG = /^<(\/?)([a-z][a-z\d]*)(\s[^]*|\/)?>$/i;
const ATTRIBUTE = /([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?/g;
const KEPT = ["href", "src", "alt", "title", "id", "name", "align", "open", "colSpan", "rowSpan"];

const decode = (text: string) => text.replace(/&#?\w{1,31};/g, (entity) => toString(fromMarkdown(entity)));

function propertiesOf(attributes: string): Tagged["data"]["hProperties"] {
  return Object.fromEntries(
    [...attributes.matchAll(ATTRIBUTE)].flatMap(([, written = "", double, single, bare]) => {
      const name = KEPT.find((kept) => kept.toLowerCase() === written.toLowerCase());
      return name ? [[name, name === "open" || decode(double ?? single ?? bare ?? "")]] : [];
    }),
  );
}

function readTag(node: RootContent, amongBlocks: boolean) {
  const [, slash, written = "", attributes = ""] = (node.type === "html" && TAG.exec(node.value)) || [];
  const name = written.toLowerCase();
  const isKnown = INLINE.test(name) || (amongBlocks && BLOCK.test(name));
  return isKnown ? { name, attributes, closes: slash === "/" } : undefined;
}

/** A block of HTML as its tags and the texts between them. One that holds anything unknown stays whole. */
function split(block: Html, markdown: string): RootContent[] {
  if (!block.position) return [block];
  let { line, offset = 0 } = block.position.start;
  const limit = block.position.end.offset ?? 0;
  const here = () => ({ line, offset, column: 1 });
  const parts = (block.value.match(TOKEN) ?? []).map((value): RootContent => {
    const start = here();
    // In a quote or a list, the Markdown has markers between the block's own characters.
    for (const [character] of value.matchAll(/[\S\n]/g)) {
      while (offset < limit && markdown[offset++] !== character);
      if (character === "\n") line++;
    }
    const position = { start, end: here() };
    return /^<./s.test(value)
      ? { type: "html", value, position }
      : { type: "text", value: decode(value), position };
  });
  return parts.every((part) => part.type === "text" || readTag(part, true)) ? parts : [block];
}

function toNode(
  { name, attributes }: { name: string; attributes: string },
  children: RootContent[],
  position: Nodes["position"],
): RootContent {
  const hProperties = propertiesOf(attributes);
  const { src = "", alt = "" } = hProperties;
  return name === "img"
    ? { type: "image", url: `${src}`, alt: `${alt}`, position }
    : { type: "tagged", data: { hName: name, hProperties }, children, position };
}

function pair(siblings: RootContent[], amongBlocks: boolean): RootContent[] {
  const paired: RootContent[] = [];
  const open: { name: string; attributes: string; at: number }[] = [];
  for (const node of siblings) {
    const tag = readTag(node, amongBlocks);
    const depth = tag?.closes ? open.findLastIndex(({ name }) => name === tag.name) : -1;
    const [opening] = depth < 0 ? [] : open.splice(depth);
    if (opening) {
      const [first, ...children] = paired.splice(opening.at);
      const position = first?.position && node.position && { ...first.position, end: node.position.end };
      paired.push(toNode(opening, children, position));
    } else if (tag && EMPTY.test(tag.name)) paired.push(toNode(tag, [], node.position));
    else {
      if (tag && !tag.closes && open.length < MAX_DEPTH) open.push({ ...tag, at: paired.length });
      paired.push(node);
    }
  }
  return amongBlocks ? paired.filter((node) => node.type !== "text" || node.value.trim()) : paired;
}

/**
 * Turns harmless tags into elements where they open and close. Any other HTML stays as it is, to be shown as
 * text: a `<think>` or "the <table> tag" must not vanish. The page and the comments' anchors both read this tree.
 */
export function pairTags(tree: Root, markdown: string): Root {
  visit(tree, (node) => {
    if (!("children" in node) || node.type === "tagged") return;
    const parent: Parent = node;
    if (!parent.children.some(({ type }) => type === "html")) return;
    const amongBlocks = HOLDS_BLOCKS.includes(node.type);
    const siblings = parent.children.flatMap((child) =>
      amongBlocks && child.type === "html" ? split(child, markdown) : child,
    );
    parent.children = pair(siblings, amongBlocks);
  });
  return tree;
}
