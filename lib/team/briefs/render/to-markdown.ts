import type { Root } from "mdast";
import remarkGfm from "remark-gfm";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { visit } from "unist-util-visit";
import type { Brief } from "../compose/nodes";

const writer = unified()
  .use(remarkGfm, { tablePipeAlign: false })
  .use(remarkStringify, { bullet: "-" })
  .freeze();

export function toMarkdown({ blocks }: Brief): string {
  const tree: Root = { type: "root", children: structuredClone(blocks) };
  // Markdown has no anchors, so the number of a reference is only text.
  visit(tree, "link", ({ url, children }, index = 0, parent) => {
    if (url.startsWith("#")) parent?.children.splice(index, 1, ...children);
  });
  return writer.stringify(tree);
}
