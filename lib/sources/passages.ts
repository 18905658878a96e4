import { LRUCache } from "lru-cache";
import { groupBy } from "@/lib/core/group-by";
import { fold, tokens } from "@/lib/projects/search/words";
import { splitPassages, type Passage } from "./split-passages";

/** The usual constants of BM25: how soon a repeated word stops counting, and how much length counts against a passage. */
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;
const STEM_LETTERS = 5;
const MAX_QUERY_TERMS = 500;

export interface Searchable {
  id: string;
  text: string;
  /** Names this very text, such as its revision's id. Its index is then kept for the next search. */
  key?: string;
}

export interface RankedPassage extends Passage {
  source: string;
}

interface Indexed extends Passage {
  termCount: number;
}

interface Index {
  passages: Indexed[];
  /** For each term, the passages that hold it, once for each time that they do. */
  holders: Map<string, Indexed[]>;
}

const indexes = new LRUCache<string, Index>({ maxSize: 30_000_000, ttl: 600_000, ttlAutopurge: true });

/** The passages that best answer a query, which may be a whole question. They are ranked by BM25, the best first. */
export function rankPassages(sources: Searchable[], query: string, limit: number): RankedPassage[] {
  const searched = sources.map((source) => ({ source: source.id, ...indexOf(source) }));
  const all = searched.flatMap(({ passages }) => passages);
  const usualLength = all.reduce((sum, { termCount }) => sum + termCount, 0) / all.length;
  const scores = new Map<Indexed, { source: string; score: number }>();
  for (const term of [...new Set(termsOf(query))].slice(0, MAX_QUERY_TERMS)) {
    const hits = searched.flatMap(({ source, holders }) =>
      [...groupBy(holders.get(term) ?? [], (passage) => passage)].map(([passage, { length: times }]) => ({
        source,
        passage,
        times,
      })),
    );
    const rarity = Math.log(1 + (all.length - hits.length + 0.5) / (hits.length + 0.5));
    for (const { source, passage, times } of hits) {
      const length = 1 - LENGTH_PENALTY + (LENGTH_PENALTY * passage.termCount) / usualLength;
      const gain = (rarity * times) / (times + SATURATION * length);
      scores.set(passage, { source, score: (scores.get(passage)?.score ?? 0) + gain });
    }
  }
  return [...scores]
    .sort(([, a], [, b]) => b.score - a.score)
    .slice(0, limit)
    .map(([{ text, page, line }, { source }]) => ({ source, text, page, line }));
}

function indexOf({ text, key }: Searchable): Index {
  const known = key && indexes.get(key);
  if (known) return known;
  const holders: Index["holders"] = new Map();
  const passages = splitPassages(text).map((passage) => {
    const terms = termsOf(passage.text);
    const indexed = { ...passage, termCount: terms.length };
    for (const term of terms) {
      if (!holders.has(term)) holders.set(term, []);
      holders.get(term)?.push(indexed);
    }
    return indexed;
  });
  if (key) indexes.set(key, { passages, holders }, { size: text.length + 1 });
  return { passages, holders };
}

const termsOf = (text: string) => [...tokens(fold(text).replace(VOWEL_MARKS, ""))].flatMap(stemsOf);

/** Arabic and Hebrew are written with these or without. */
const VOWEL_MARKS = /[\u0591-\u05c7\u064b-\u065f]/g;

/**
 * A word's first letters stand for all its forms, which needs no dictionary. Korean, Arabic and Hebrew join short
 * words to their neighbours, so there every run of a few letters stands for the word.
 */
function stemsOf(word: string): string[] {
  if (/\d/.test(word)) return [word];
  const run = /^[\uac00-\ud7af]/.test(word) ? 2 : /^[\u05d0-\u06ff]/.test(word) ? 3 : word.length;
  if (run >= word.length) return [word.slice(0, STEM_LETTERS)];
  return Array.from({ length: word.length - run + 1 }, (_, start) => word.slice(start, start + run));
}
