import { groupBy } from "@/lib/core/group-by";
import { nameOfSource, type Citation } from "./citations";
import { findNearest } from "./find-nearest";
import { findParts, findWords, type Span } from "./find-words";
import { fold, type FoldedSource } from "./fold";
import { GramIndex } from "./gram-index";
import { countUpTo, lineFinder } from "./positions";
import type { QuoteCheck } from "./results";
import { bodyStartOf, PAGE_MARKER } from "./source-file";

export type CheckedCitation = Citation & QuoteCheck;

const ELLIPSIS = /[[(]\s?(?:…|\.{3})\s?[\])]|[…⋯]+|\.(?: ?\.){2,}/;
/** How many characters of the source are shown on each side of a quote. */
const CONTEXT = 300;

/** Writers end a quote with their own sentence's stop or comma, so those at its edges are not compared. */
const foldQuote = (quote: string) =>
  // The leading word joiner keeps a quote's first characters from being read as the start of a Markdown line.
  fold(`\u2060${quote.replace(/^(?:[\s,;:，、。]|\.(?!\d))+|(?<![\s.,;:，、。।])[\s.,;:，、。।]+$/g, "")}`);

const withoutPageMarkers = (text: string) => text.replace(PAGE_MARKER, "");
const inOneLine = (text: string) => withoutPageMarkers(text).replace(/\s+/g, " ").trim();

/** A source's document, prepared once for any number of quotes. */
export class QuotableSource {
  readonly #bodyStart: number;
  readonly #folded: FoldedSource;
  readonly #lineAt: (offset: number) => number;
  readonly #pageStarts: number[] = [];
  readonly #pageNumbers: number[] = [];

  constructor(readonly text: string) {
    this.#bodyStart = bodyStartOf(text);
    const folded = fold(text, this.#bodyStart);
    this.#folded = { ...folded, index: new GramIndex(folded.chars) };
    this.#lineAt = lineFinder(text);
    for (const { index, 1: number } of text.matchAll(PAGE_MARKER)) {
      if (index < this.#bodyStart) continue;
      this.#pageStarts.push(index);
      this.#pageNumbers.push(Number(number));
    }
  }

  check(quote: string): QuoteCheck {
    const source = this.#folded;
    const whole = foldQuote(quote);
    const exact = findWords(source, whole).next().value;
    if (exact) return { result: "found", ...this.#describe(exact) };

    const parts = quote
      .split(ELLIPSIS)
      .map(foldQuote)
      .filter(({ chars }) => chars);
    const spans = ELLIPSIS.test(quote) ? findParts(source, parts) : undefined;
    if (spans) return this.#describeParts(spans);

    const longest =
      parts.length > 1 ? parts.toSorted((a, b) => b.chars.length - a.chars.length)[0] : undefined;
    const near = findNearest(source, whole) ?? (longest && findNearest(source, longest));
    if (!near) return { result: "missing" };
    const place = this.#describe(near);
    return {
      result: "altered",
      ...place,
      nearest: inOneLine(this.text.slice(place.range.start, place.range.end)),
    };
  }

  #describeParts(spans: Span[]): QuoteCheck {
    const { starts, ends } = this.#folded;
    const place = this.#describe({ from: spans[0]?.from ?? 0, to: spans.at(-1)?.to ?? 0 });
    const omitted = spans
      .slice(1)
      .map(({ from }, index) => inOneLine(this.text.slice(ends[(spans[index]?.to ?? 0) - 1], starts[from])));
    return omitted.length > 0 ? { result: "shortened", ...place, omitted } : { result: "found", ...place };
  }

  #describe({ from, to }: Span) {
    const { text } = this;
    const [start = 0, end = 0] = [this.#folded.starts[from], this.#folded.ends[to - 1]];
    const first = Math.max(this.#bodyStart, start - CONTEXT);
    // Context that does not reach the text's edge is cut back to a whole sentence or line, or else a whole word.
    let before = withoutPageMarkers(text.slice(first, start)).replace(/^[^<]{0,20}-->/, "");
    if (first > this.#bodyStart)
      before = before.replace(/^(?:[^]{0,200}?(?:[.!?]\s|[。！？\n])|\S{0,30}\s)/, "");
    let after = withoutPageMarkers(text.slice(end, end + CONTEXT)).replace(/<!--[^>]{0,20}$/, "");
    if (end + CONTEXT < text.length)
      after = /^[^]{100,}(?:[.!?](?=\s)|[。！？\n])|^[^]{100,}\s/.exec(after)?.[0] ?? after;
    before = before.replace(/^[\s\p{Cs}]+/u, "");
    const words = withoutPageMarkers(text.slice(start, end));
    const page = this.#pageNumbers[countUpTo(this.#pageStarts, start) - 1];
    return {
      ...(page !== undefined && { page }),
      range: { start, end, line: this.#lineAt(start) },
      passage: before + words + after.replace(/\p{Cs}$/u, "").trimEnd(),
      highlight: { start: before.length, end: before.length + words.length },
    };
  }
}

type Cited = Pick<Citation, "task" | "source" | "quote">;

/**
 * Checks each citation against its source. `sourceTextOf` gives the source's whole document, or nothing if there is
 * no such source. It is asked once for each source.
 */
export function checkCitations<Item extends Cited>(
  citations: Item[],
  sourceTextOf: (citation: Item) => string | null | undefined,
): (Item & QuoteCheck)[] {
  const bySource = groupBy(citations.entries(), ([, citation]) => nameOfSource(citation));
  const checked = new Array<Item & QuoteCheck>(citations.length);
  // One source after another, so that only one is held in its prepared form.
  for (const entries of bySource.values()) {
    const text = sourceTextOf(entries[0][1]);
    let source: QuotableSource | undefined;
    const check = ({ quote }: Cited): QuoteCheck => {
      if (typeof text !== "string") return { result: "no-source" };
      return quote ? (source ??= new QuotableSource(text)).check(quote) : { result: "unquoted" };
    };
    for (const [index, citation] of entries) checked[index] = { ...citation, ...check(citation) };
  }
  return checked;
}
