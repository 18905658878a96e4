import search from "approx-string-match";
import { isBoundary, type Span } from "./find-words";
import type { Folded } from "./fold";

/** The share of a quote's characters that may differ in a passage that is "like it". */
const LIKENESS = 0.35;
const LONGEST_PATTERN = 1_000;
const PIECES = 10;
const HITS_PER_PIECE = 200;

/** Fuzzy search is slow over a book, so it looks only where the most pieces of the quote stand unchanged. */
function likelyPlaces(text: string, pattern: string): Span[] {
  const { length } = pattern;
  if (text.length < 4_000) return [{ from: 0, to: text.length }];
  const size = Math.max(2, Math.min(/[\u2e80-\ud7ff]/.test(pattern) ? 3 : 8, Math.floor(length / 3)));
  const step = Math.max(size, Math.floor(length / PIECES));
  const votes = new Map<number, number>();
  for (let offset = 0; offset + size <= length; offset += step) {
    const piece = pattern.slice(offset, offset + size);
    const hits = [];
    for (let at = -1; hits.length < HITS_PER_PIECE && (at = text.indexOf(piece, at + 1)) >= 0;) hits.push(at);
    for (const place of new Set(hits.map((at) => Math.floor((at - offset) / length))))
      votes.set(place, (votes.get(place) ?? 0) + 1 + 1 / hits.length);
  }
  return [...votes]
    .sort(([, a], [, b]) => b - a)
    .slice(0, 5)
    .map(([place]) => ({ from: Math.max(0, (place - 1) * length), to: (place + 3) * length }));
}

/** The passage most like a quote, in whole words. It is only ever shown: being alike passes nothing. */
export function findNearest(source: Folded, quote: Folded): Span | undefined {
  const pattern = quote.chars.slice(0, LONGEST_PATTERN);
  if (!pattern) return undefined;
  const [best] = likelyPlaces(source.chars, pattern)
    .flatMap(({ from, to }) =>
      search(source.chars.slice(from, to), pattern, Math.floor(pattern.length * LIKENESS)).map(
        ({ start, end, errors }) => ({ from: from + start, to: from + end, errors }),
      ),
    )
    .sort((a, b) => a.errors - b.errors || b.to - b.from - (a.to - a.from));
  if (!best) return undefined;
  let { from, to } = best;
  while (best.from - from < 40 && !isBoundary(source, from)) from--;
  while (to - best.to < 40 && !isBoundary(source, to)) to++;
  return { from, to };
}
