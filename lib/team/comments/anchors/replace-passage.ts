import type { Span } from "./quote";
import type { Page } from "./read-page";

/** Widens a span over any markup that it cuts through, so that replacing it leaves no stray `**` or `](`. */
function editableSpan({ marks }: Page, span: Span): Span {
  return marks.reduce(({ start, end }, mark) => {
    const inside = (offset: number) => mark.start < offset && offset < mark.end;
    return inside(start) === inside(end)
      ? { start, end }
      : { start: Math.min(start, mark.start), end: Math.max(end, mark.end) };
  }, span);
}

/** The Markdown that a suggestion on this passage replaces. */
export function editableMarkdown(page: Page, span: Span): string {
  const { start, end } = editableSpan(page, span);
  return page.markdown.slice(start, end);
}

/** Changes nothing but the passage, and keeps a table row a row and the file's line ends its own. */
export function replacePassage(page: Page, span: Span, replacement: string): string {
  const { start, end } = editableSpan(page, span);
  const inCell = page.cells.some((cell) => cell.start <= start && end <= cell.end);
  const text = inCell
    ? replacement.replace(/[\r\n]+/g, " ").replace(/(?<!\\)\|/g, "\\|")
    : replacement.replace(/\r?\n/g, page.markdown.includes("\r\n") ? "\r\n" : "\n");
  return page.markdown.slice(0, start) + text + page.markdown.slice(end);
}
