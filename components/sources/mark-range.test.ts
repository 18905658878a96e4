import { visit } from "unist-util-visit";
import { expect, test } from "vitest";
import { toTree } from "@/components/markdown/to-tree";
import { markRange } from "./mark-range";

test.each([
  ["It fell, and ⟦it fell⟧ again.", "it fell"],
  ["A 2\\*3 grid has ⟦six **whole** cells⟧.", "six whole cells"],
  ["| A | B |\n|---|---|\n| x | y |\n| ⟦2020 | 7⟧ |", "20207"],
  ["> One\n> two ⟦three⟧ four", "three"],
  ["```\nlet ⟦a⟧\n```", "let a\n"],
])("%j is marked", (written, shown) => {
  const text = written.replace(/[⟦⟧]/g, "");
  const range = { start: written.indexOf("⟦"), end: written.indexOf("⟧") - 1 };
  let marked = "";
  visit(toTree({ text, offset: 0, line: 1 }, { plugins: [markRange(text, range)] }), "element", (node) => {
    if (node.tagName === "mark") visit(node, "text", ({ value }) => void (marked += value));
  });
  expect(marked).toBe(shown);
});
