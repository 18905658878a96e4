import { findQuote, quoteAt, type Quote } from "@/lib/team/comments/anchors/quote";

/** Threads and diagrams are on the page but not in the text. */
export const NOT_TEXT = "[data-aside], svg, .sr-only";

/** Converts between quotes and the browser's ranges, for a text as it is shown in `root`. */
export type TextReader = (root: HTMLElement) => {
  rangeOf(quote: Quote): Range | undefined;
  /** What a selection quotes, the Markdown line beneath which its thread belongs, and in a diff its revision. */
  passageOf(range: Range): { quote: Quote; line: number; revision?: number } | undefined;
};

/** Reads rendered Markdown, by its characters without their spaces. */
export function readPageText(root: HTMLElement): ReturnType<TextReader> {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => {
    if (!(node instanceof Element)) return NodeFilter.FILTER_ACCEPT;
    return node.matches(NOT_TEXT) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
  });
  const points: { node: Text; offset: number }[] = [];
  let squeezed = "";
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    for (const { 0: character, index } of node.data.matchAll(/\S/g)) {
      squeezed += character;
      points.push({ node, offset: index });
    }
  }

  return {
    rangeOf(quote) {
      const span = findQuote(squeezed, quote);
      const [first, last] = span ? [points[span.start], points[span.end - 1]] : [];
      if (!first || !last) return undefined;
      const range = new Range();
      range.setStart(first.node, first.offset);
      range.setEnd(last.node, last.offset + 1);
      return range;
    },

    passageOf(range) {
      const isSelected = ({ node, offset }: (typeof points)[number]) =>
        range.intersectsNode(node) &&
        range.isPointInRange(node, offset) &&
        range.isPointInRange(node, offset + 1);
      const [start, end] = [points.findIndex(isSelected), points.findLastIndex(isSelected) + 1];
      const selected = points.slice(start, end);
      if (start < 0) return undefined;
      const text = selected
        .map((point, index) => (isApart(selected[index - 1], point) ? " " : "") + squeezed[start + index])
        .join("");
      const block = selected.at(-1)?.node.parentElement?.closest<HTMLElement>("[data-line]");
      return {
        quote: { ...quoteAt(squeezed, { start, end }), text },
        line: Number(block?.dataset.line ?? 0),
      };
    },
  };
}

const blockOf = (node: Text) => node.parentElement?.closest("td, th, [data-line]");

/** Whether a reader sees a gap between two characters that follow each other. */
function isApart(before: { node: Text; offset: number } | undefined, after: { node: Text; offset: number }) {
  if (!before) return false;
  if (before.node === after.node) return after.offset > before.offset + 1;
  const between = new Range();
  between.setStart(before.node, before.offset + 1);
  between.setEnd(after.node, after.offset);
  return between.toString() !== "" || blockOf(before.node) !== blockOf(after.node);
}
