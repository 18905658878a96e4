import { LIMITS } from "../limits";
import { readInline, type Inline } from "./inline";

export type Separator = "pipe" | "tab" | "spaces";

export class Cell {
  #inline: Inline | undefined;

  constructor(
    readonly markdown: string,
    /** Offsets in the document, from one separator to the next. */
    readonly start: number,
    readonly end: number,
  ) {}

  /** Parsed on demand: most tables are told apart by their header alone. */
  get inline() {
    return (this.#inline ??= readInline(this.markdown.replaceAll("\\|", "|")));
  }

  get text() {
    return this.inline.text;
  }
}

const SEPARATORS = { pipe: /\\.|(\|)/g, tab: /(\t)/g, spaces: /( {2,})/g };
/** For a row with too many cells: a pipe inside code, inside a link or between two words is text. */
const STRICTER_PIPES = [/\\.|`[^`]*`|\[[^[\]]*\]|(\|)/g, /\\.|`[^`]*`|(?<=\S)\|(?=\S)|(\|)/g];

function cut(written: string, offset: number, pattern: RegExp) {
  const cells: Cell[] = [];
  let from = /^[ >]*/.exec(written)?.[0].length ?? 0;
  const take = (to: number) =>
    cells.push(new Cell(written.slice(from, to).trim(), offset + from, offset + to));
  for (const match of written.matchAll(pattern)) {
    if (!match[1] || match.index < from) continue;
    if (cells.length >= LIMITS.columns) break;
    take(match.index);
    from = match.index + match[0].length;
  }
  take(written.length);
  return cells;
}

function withoutEdges(cells: Cell[]) {
  return cells.slice(cells[0]?.markdown ? 0 : 1, cells.at(-1)?.markdown ? undefined : -1);
}

export function splitCells(written: string, offset: number, separator: Separator, width = Infinity): Cell[] {
  if (separator !== "pipe") return cut(written.trimEnd(), offset, SEPARATORS[separator]);
  const cells = withoutEdges(cut(written, offset, SEPARATORS.pipe));
  if (cells.length <= width) return cells;
  const stricter = STRICTER_PIPES.map((pattern) => withoutEdges(cut(written, offset, pattern)));
  return stricter.find(({ length }) => length === width) ?? cells;
}
