import type { ElementContent, Root } from "hast";
import { SKIP, visit } from "unist-util-visit";

/** Puts each match outside links, code and citations into an element, by default `data`. */
export function wrapTerms(tree: Root, pattern: RegExp, tagName = "data") {
  visit(tree, (node, index, parent) => {
    if (node.type === "element" && ["a", "code", "cite"].includes(node.tagName)) return SKIP;
    if (node.type !== "text" || !parent || index === undefined) return;
    const parts: ElementContent[] = [];
    let done = 0;
    for (const { 0: value, index: at } of node.value.matchAll(pattern)) {
      parts.push(
        { type: "text", value: node.value.slice(done, at) },
        { type: "element", tagName, properties: { value }, children: [{ type: "text", value }] },
      );
      done = at + value.length;
    }
    if (done === 0) return;
    parts.push({ type: "text", value: node.value.slice(done) });
    parent.children.splice(index, 1, ...parts);
    return index + parts.length;
  });
}
