import { PAGE_MARKER } from "@/lib/tfw/evidence/source-file";

export const MAX_PASSAGE = 1500;
/** Short paragraphs are joined up to this length, so that a heading or a list item has its surroundings. */
const USUAL_PASSAGE = 700;
const MAX_TABLE_HEAD = 400;

const TABLE_HEAD = /^\|.*\n\|[ :|-]+\n/;
/** Where a long paragraph may be cut, the best place first: a line's end, a sentence's, a word's. */
const BREAKS = [/^[^]*\n/, /^[^]*(?:[.!?؟।]\s|[。！？])/, /^[^]*\s/, /^[^]*[^\uD800-\uDBFF]/];

export interface Passage {
  text: string;
  /** Null in a source without pages. */
  page: number | null;
  /** Counted from 1 in the text that was split. */
  line: number;
}

/** Cuts a source's text into passages, none longer than `MAX_PASSAGE` or on two pages. */
export function splitPassages(text: string): Passage[] {
  const passages: Passage[] = [];
  for (const piece of paragraphsOf(text).flatMap(cutToSize)) {
    const last = passages.at(-1);
    const joins =
      last?.page === piece.page && last.text.length + piece.text.length < roomAfter(last.text, piece.text);
    if (joins) last.text += `\n\n${piece.text}`;
    else passages.push(piece);
  }
  return passages;
}

/** A heading stays with the text below it. */
function roomAfter(earlier: string, next: string): number {
  if (/(?:^|\n)#+ .*$/.test(earlier)) return MAX_PASSAGE - 1;
  return next.startsWith("#") ? 0 : USUAL_PASSAGE;
}

function paragraphsOf(text: string): Passage[] {
  const paragraphs: Passage[] = [];
  let page: number | null = null;
  let open: Passage | undefined;
  for (const [index, line] of text.split(/\r\n?|\n/).entries())
    // A marker may stand inside a line. Splitting there gives text and page numbers in turn.
    for (const [place, part] of line.split(PAGE_MARKER).entries()) {
      const isPageNumber = place % 2 === 1;
      if (isPageNumber) page = Number(part);
      if (isPageNumber || !part.trim()) open = undefined;
      else if (open) open.text += `\n${part}`;
      else paragraphs.push((open = { text: part, page, line: index + 1 }));
    }
  return paragraphs;
}

/** Each piece of a long table repeats its head, without which a row says little. */
function cutToSize({ text, page, line }: Passage): Passage[] {
  const tableHead = TABLE_HEAD.exec(text.slice(0, MAX_TABLE_HEAD))?.[0] ?? "";
  const pieces: Passage[] = [];
  for (let start = 0; start < text.length;) {
    const head = start ? tableHead : "";
    const room = MAX_PASSAGE - head.length;
    const next = text.slice(start, start + room);
    const piece = start + room >= text.length ? next : upToBreak(next.slice(0, 1000));
    pieces.push({ text: (head + piece).trim(), page, line });
    start += piece.length;
    line += piece.split("\n").length - 1;
  }
  return pieces;
}

const upToBreak = (text: string) =>
  BREAKS.map((pattern) => pattern.exec(text)?.[0] ?? "").find(({ length }) => length > text.length / 3) ??
  text;
