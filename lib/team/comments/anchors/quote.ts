/** A passage as a reader sees it, with enough of its surroundings to tell it from its twins. */
export interface Quote {
  text: string;
  before: string;
  after: string;
  /** Which of the identical passages, from 0. It decides when the surroundings do not. */
  occurrence: number;
}

export interface Span {
  start: number;
  end: number;
}

const CONTEXT_CHARACTERS = 40;

/** Markdown and a page agree on the characters but not on the spaces, so quotes are matched without them. */
export const squeeze = (text: string) => text.replace(/\s+/g, "");

/** Where a quote occurs in a squeezed text, and how many characters around each place agree with its own. */
export function matchesOf(squeezed: string, quote: Omit<Quote, "occurrence">) {
  const [text, before, after] = [squeeze(quote.text), squeeze(quote.before), squeeze(quote.after)];
  const matches: (Span & { agreement: number })[] = [];
  for (
    let start = text ? squeezed.indexOf(text) : -1;
    start >= 0;
    start = squeezed.indexOf(text, start + 1)
  ) {
    const end = start + text.length;
    let [left, right] = [0, 0];
    while (left < before.length && squeezed[start - 1 - left] === before[before.length - 1 - left]) left++;
    while (right < after.length && squeezed[end + right] === after[right]) right++;
    matches.push({ start, end, agreement: left + right });
  }
  return matches;
}

export function findQuote(squeezed: string, quote: Quote): Span | null {
  const matches = matchesOf(squeezed, quote);
  const best = matches.reduce((most, { agreement }) => Math.max(most, agreement), 0);
  const named = matches[quote.occurrence];
  return named?.agreement === best ? named : (matches.find(({ agreement }) => agreement === best) ?? null);
}

export function quoteAt(squeezed: string, { start, end }: Span): Quote {
  const text = squeezed.slice(start, end);
  return {
    text,
    // A cut may fall inside an emoji, and half of one cannot be stored.
    before: squeezed.slice(Math.max(0, start - CONTEXT_CHARACTERS), start).replace(/^\p{Surrogate}/u, ""),
    after: squeezed.slice(end, end + CONTEXT_CHARACTERS).replace(/\p{Surrogate}$/u, ""),
    occurrence: matchesOf(squeezed.slice(0, end - 1), { text, before: "", after: "" }).length,
  };
}
