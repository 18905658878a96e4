import { fold, tokens } from "@/lib/projects/search/words";

/** Enough of a text to recognise it by. */
const SAMPLE = 100_000;

function pairsOf(text: string): Set<string> {
  const words = [...tokens(fold(text.slice(0, SAMPLE)))];
  return new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
}

/** Whether one text reads as a version of the other: most of the shorter one's pairs of words are in both. */
export function areAlike(one: string, other: string): boolean {
  const [first, second] = [pairsOf(one), pairsOf(other)];
  const shared = [...first].filter((pair) => second.has(pair)).length;
  return shared > Math.min(first.size, second.size) / 2;
}
