import type { Root, RootContent } from "hast";
import { use } from "react";
import { BeneathContext } from "./context";

export function Beneath({ name = "" }: { name?: string }) {
  const [first = 0, last = 0] = name.split("-").map(Number);
  return use(BeneathContext)?.(first, last);
}

/** Puts a `slot`, named after its lines, beneath each top-level block. */
export function withSlots(tree: Root, firstLine: number, lastLine: number): Root {
  const final = tree.children.findLast(({ position }) => position);
  let from = firstLine;
  const children = tree.children.flatMap((block): RootContent[] => {
    if (!block.position) return [block];
    const to = block === final ? lastLine : block.position.end.line;
    const name = `${from}-${to}`;
    from = to + 1;
    return [block, { type: "element", tagName: "slot", properties: { name }, children: [] }];
  });
  return { ...tree, children };
}
