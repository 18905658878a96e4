import type { Line } from "./lines";

/** How far a header or footer stands from the page's other lines, in units of its size. */
const APART = 1.9;

/** Leaves out page numbers, and headers and footers after their first time: they would cut into sentences. */
export function withoutRunningLines(pages: Line[][]): Line[][] {
  const edges = pages.map((lines, page) => edgesOf(lines).map((line) => ({ line, key: keyOf(line, page) })));
  const counts = new Map<string, number>();
  for (const { key } of edges.flat()) counts.set(key, (counts.get(key) ?? 0) + 1);
  const seen = new Set<string>();
  const running = new Set<Line>();
  for (const { line, key } of edges.flat()) {
    const isNumber = /^\W*\d+\W*$/.test(line.text) && !/\p{L}/u.test(line.text);
    // A book's left and right pages have different headers.
    const repeats = (counts.get(key) ?? 0) >= Math.max(isNumber ? 2 : 3, pages.length / 3);
    if (repeats && (isNumber || seen.has(key))) running.add(line);
    seen.add(key);
  }
  return pages.map((lines) => lines.filter((line) => !running.has(line)));
}

/** The highest and the lowest line, where they stand apart and are no larger than the line next to them. */
function edgesOf(lines: Line[]): Line[] {
  const sorted = lines.toSorted((a, b) => a.y - b.y);
  return [sorted.slice(0, 2), sorted.slice(-2).reverse()].flatMap(([edge, next]) => {
    if (!edge || !next) return edge && /^\d+$/.test(edge.text) ? [edge] : [];
    const isApart = Math.abs(edge.y - next.y) > APART * edge.size && edge.size <= next.size + 0.1;
    return isApart && (lines.length > 3 || !/\p{L}/u.test(edge.text)) ? [edge] : [];
  });
}

/** The same for lines that differ only by a number which rises with the page. */
function keyOf({ text, y }: Line, page: number): string {
  const counter = /^\W{0,3}\d+\b|\b\d+(?=(?: ?(?:of|\/) ?\d+)?\W{0,3}$)/;
  return `${Math.round(y)} ${text.replace(counter, (number) => `#${Number(number.replace(/\D/g, "")) - page}`)}`;
}
