import search from "approx-string-match";
import { isBoundary, type Span } from "./find-words";
import type { Folded, FoldedSource } from "./fold";
import { GRAM } from "./gram-index";

/** The share of a quote's characters that may differ in a passage that is "like it". */
const LIKENESS = 0.35;
const LONGEST_PATTERN = 1_000;
const PIECES = 12;
const HITS_PER_PIECE = 200;

/** Fuzzy search is slow over a book, so it looks only where the most pieces of the quote stand unchanged. */
function likelyPlaces({ index }: FoldedSource, pattern: string): Span[] {
  const { length } = pattern;
  if (index.text.length < 2_000) return [{ from: 0, to: index.text.length }];
  const size = Math.max(2, Math.min(2 * GRAM, Math.floor(length / 4)));
  const step = Math.ceil(Math.max(size / 2, length / PIECES));
  const votes = new Map<number, number>();
  for (let offset = 0; offset + size <= length; offset += step) {
    const places = new Set<number>();
    for (const at of index.placesOf(pattern.slice(offset, offset + size)))
      if (places.add(Math.floor((at - offset) / length)).size === HITS_PER_PIECE) break;
    for (const place of places) votes.set(place, (votes.get(place) ?? 0) + 1 + 1 / places.size);
  }
  return [...votes]
    .sort(([, a], [, b]) => b - a)
    .slice(0, 3)
    .map(([place]) => ({
      from: Math.max(0, Math.floor((place - 0.5) * length)),
      to: Math.ceil((place + 2.5) * length),
    }));
}

/** The passage most like a quote, in whole words. It is only ever shown: being alike passes nothing. */
export function findNearest(source: FoldedSource, quote: Folded): Span | undefined {
  const pattern = quote.chars.slice(0, LONGEST_PATTERN);
  if (!pattern) return undefined;
  const [best] = likelyPlaces(source, pattern)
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
