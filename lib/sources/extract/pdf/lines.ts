import { superscript } from "../markdown";

// Distances are in units of the font's size.
const SAME_LINE = 0.6;
const WORD_GAP = 0.13;
const CELL_GAP = 0.75;

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/gu;
const SPACING_ACCENTS = /([´¨ˆ˜ˇ˘˚])(\p{L})/gu;
const COMBINING: Record<string, string> = {
  "´": "\u0301",
  "¨": "\u0308",
  ˆ: "\u0302",
  "˜": "\u0303",
  ˇ: "\u030c",
  "˘": "\u0306",
  "˚": "\u030a",
};

/** Some text and where it stands. `y` grows upwards, whichever way the text is turned. */
export interface Span {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

export interface Line extends Span {
  /** Its parts between wide gaps, in reading order. */
  cells: Span[];
  isRightToLeft: boolean;
}

interface Item {
  str: string;
  dir: string;
  width: number;
  height: number;
  transform: number[];
}

/** Lines stay in the order in which the page draws them, which is nearly always the order of reading. */
export function linesOf(items: Item[]): Line[] {
  const rows: Span[][] = [];
  for (const span of items.filter(({ str }) => str.trim()).map(spanOf)) {
    const row = rows.at(-1);
    const last = row?.at(-1);
    if (row && last && Math.abs(span.y - last.y) < SAME_LINE * Math.max(span.size, last.size)) row.push(span);
    else rows.push([span]);
  }
  return rows.map(lineOf);
}

function spanOf({ str: text, dir, width, height, transform }: Item): Span {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
  const isVertical = dir === "ttb";
  const angle = Math.atan2(b, a) - (isVertical ? Math.PI / 2 : 0);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const left = x * cos + y * sin;
  const right = left + Math.abs(isVertical ? height : width);
  return { text, left, right, y: y * cos - x * sin, size: Math.hypot(c, d) || 1 };
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

function lineOf(row: Span[]): Line {
  const all = row.map(({ text }) => text).join("");
  const isRightToLeft = count(all, RIGHT_TO_LEFT) > count(all, /\p{L}/gu) / 2;
  const main = row.reduce((a, b) => (b.text.length * b.size ** 3 > a.text.length * a.size ** 3 ? b : a));
  // An accent is drawn before its letter but can start further right, so near starts keep their order.
  const spans = row.toSorted((a, b) => (Math.abs(a.left - b.left) < main.size / 6 ? 0 : a.left - b.left));
  const groups: Span[][] = [];
  for (const [index, span] of spans.entries()) {
    const before = spans[index - 1];
    // Bold type is sometimes made by drawing the text twice.
    if (before?.text === span.text && span.left - before.left < (span.right - span.left) / 4) continue;
    const isRaised = span.size < 0.85 * main.size && span.y - main.y > 0.2 * main.size;
    const placed = isRaised ? { ...span, text: superscript(span.text) } : span;
    if (before && span.left - before.right < CELL_GAP * main.size) groups.at(-1)?.push(placed);
    else groups.push([placed]);
  }
  const cells = groups.map((group) => ({ ...main, ...extentOf(group), text: textOf(group, isRightToLeft) }));
  if (isRightToLeft) cells.reverse();
  return { ...main, ...extentOf(spans), text: cells.map(({ text }) => text).join(" "), cells, isRightToLeft };
}

const extentOf = (spans: Span[]) => ({ left: spans[0]?.left ?? 0, right: spans.at(-1)?.right ?? 0 });

/** Joins spans, given from left to right. PDF.js has already put the letters within each in reading order. */
function textOf(spans: Span[], isRightToLeft: boolean): string {
  const pieces = spans.flatMap(({ text, left, size }, index) => {
    const before = spans[index - 1];
    return before && left - before.right > WORD_GAP * size ? [" ", text] : [text];
  });
  const isAgainst = (piece: string) => count(piece, RIGHT_TO_LEFT) > 0 !== isRightToLeft;
  const ordered = reverseRuns(pieces, isAgainst);
  return (
    (isRightToLeft ? withBracketsTurned(ordered.reverse().join("")) : ordered.join(""))
      .replace(SPACING_ACCENTS, (_, accent: string, letter: string) => letter + COMBINING[accent])
      // Fonts often name a character's look-alike: a ligature, a Kangxi radical, an Arabic letter's shape.
      .replace(/[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]/g, (shape) => shape.normalize("NFKC"))
      .normalize()
      .trim()
  );
}

/** In right-to-left text, some programs name a bracket by its shape, which is the mirror image of its meaning. */
const withBracketsTurned = (text: string) =>
  text.replace(/(?<=^|\s)\)(?=[\p{L}\p{N}])|(?<=[\p{L}\p{N}])\((?=[\s.,،:;]|$)/gu, (bracket) =>
    bracket === "(" ? ")" : "(",
  );

/** Reverses each run of words that go against the line's direction, with the spaces and signs between them. */
function reverseRuns(pieces: string[], isAgainst: (piece: string) => boolean): string[] {
  const kinds = pieces.map((piece) => (!/[\p{L}\p{N}]/u.test(piece) ? " " : isAgainst(piece) ? "a" : "w"));
  const ordered = [...pieces];
  for (const { index, 0: run } of kinds.join("").matchAll(/a(?: *a)+/g))
    for (let step = 0; step < run.length; step++)
      ordered[index + step] = pieces[index + run.length - 1 - step] ?? "";
  return ordered;
}
