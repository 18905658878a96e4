import { findQuote, quoteAt, type Span } from "@/lib/team/comments/anchors/quote";
import { markdownSpanOf, tryReadPage, visibleIn, type Page } from "@/lib/team/comments/anchors/read-page";
import type { TextReader } from "./page-text";

interface Revision {
  number: number;
  output: string;
}

/** A diff shows Markdown as written, while a quote is its rendered text. This translates between the two. */
export function diffReader(before: Revision, after: Revision): TextReader {
  const [removed, current] = [sideOf("before", before), sideOf("after", after)];
  return (root) => ({
    rangeOf(quote) {
      const page = current.page();
      const found = page && findQuote(page.squeezed, quote);
      if (!found) return undefined;
      const { start, end } = markdownSpanOf(page, found);
      const lines = current.linesIn(root).filter((line) => line.start < end && start < line.end);
      const [first, last] = [lines[0], lines.at(-1)];
      if (!first || !last) return undefined;
      const range = new Range();
      range.setStart(...pointAt(first.element, start - first.start));
      range.setEnd(...pointAt(last.element, end - last.start));
      return range;
    },
    passageOf: (range) => current.passageOf(root, range) ?? removed.passageOf(root, range),
  });
}

function sideOf(side: "before" | "after", { number, output }: Revision) {
  const lineStarts = [0, ...[...output.matchAll(/\r\n?|\n/g)].map(({ 0: end, index }) => index + end.length)];
  let parsed: Page | null | undefined;
  const page = () => (parsed === undefined ? (parsed = tryReadPage(output)) : parsed);

  const linesIn = (root: HTMLElement) =>
    [...root.querySelectorAll<HTMLElement>(`[data-${side}]`)].map((element) => {
      const start = lineStarts[Number(element.dataset[side]) - 1] ?? 0;
      return { element, start, end: start + element.textContent.length };
    });

  function passageOf(root: HTMLElement, range: Range) {
    const selected = linesIn(root)
      .filter(({ element }) => range.intersectsNode(element))
      .map(({ element, start, end }) => ({
        line: Number(element.dataset.line),
        start: start + (columnOf(element, range.startContainer, range.startOffset) ?? 0),
        end: start + (columnOf(element, range.endContainer, range.endOffset) ?? end - start),
      }))
      .filter(({ start, end }) => start < end);
    const [first, last] = [selected[0], selected.at(-1)];
    const read = first && last && page();
    if (!read) return undefined;
    const span = visibleIn(read, { start: first.start, end: last.end });
    if (span.start === span.end) return undefined;
    const quote = { ...quoteAt(read.squeezed, span), text: spaced(read, span) };
    return { quote, line: last.line, revision: number };
  }

  return { page, linesIn, passageOf };
}

/** Visible characters, with a space wherever the Markdown has one between them, or a cell ends. */
function spaced({ markdown, squeezed, starts, ends }: Page, { start, end }: Span): string {
  let text = squeezed.charAt(start);
  for (let at = start + 1; at < end; at++)
    text += (/[\s|]/.test(markdown.slice(ends[at - 1], starts[at])) ? " " : "") + squeezed.charAt(at);
  return text;
}

/** How many of a line's characters come before a point, if the point is in that line. */
function columnOf(line: HTMLElement, node: Node, offset: number) {
  if (!line.contains(node)) return undefined;
  const head = new Range();
  head.setStart(line, 0);
  head.setEnd(node, offset);
  return head.toString().length;
}

function pointAt(line: HTMLElement, column: number): [Node, number] {
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  for (let left = Math.max(0, column); walker.nextNode();) {
    const node = walker.currentNode as Text;
    if (left <= node.length) return [node, left];
    left -= node.length;
  }
  return [line, line.childNodes.length];
}
