import type { ElementContent, Root, Text } from "hast";
import { SKIP, visit } from "unist-util-visit";

export interface Range {
  start: number;
  end: number;
}

/** How much of a node's text comes of this much of its Markdown, which also holds escapes and indents. */
function lengthShown(markdown: string, shown: string) {
  let length = 0;
  for (const unit of markdown.split("")) if (unit === shown[length]) length++;
  return length;
}

/** A rehype plugin that puts what a range of the Markdown became into `mark` elements. */
export const markRange = (markdown: string, range: Range) => () => (tree: Root) => {
  visit(tree, (node, index, parent) => {
    const [from, to] = [node.position?.start.offset, node.position?.end.offset];
    if (from === undefined || to === undefined || !parent || index === undefined) return;
    if (to <= range.start || from >= range.end) return SKIP;
    // The text of a code block has no position of its own, so all of it is marked.
    if (node.type === "element" && node.tagName === "code") {
      node.children = [mark(node.children)];
      return SKIP;
    }
    if (node.type !== "text") return;
    const [start, end] = [range.start, range.end].map((offset) =>
      offset >= to ? node.value.length : lengthShown(markdown.slice(from, offset), node.value),
    );
    const piece = (first?: number, last?: number): Text => ({
      type: "text",
      value: node.value.slice(first, last),
    });
    parent.children.splice(index, 1, piece(0, start), mark([piece(start, end)]), piece(end));
    return index + 3;
  });
};

const mark = (children: ElementContent[]): ElementContent => ({
  type: "element",
  tagName: "mark",
  properties: {},
  children,
});
