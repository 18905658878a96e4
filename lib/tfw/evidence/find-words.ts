import { GAP, isDigit, isSpacedWord, MINUS, type Folded, type FoldedSource } from "./fold";
import { countUpTo } from "./positions";

/** A range of a folded text's characters. */
export interface Span {
  from: number;
  to: number;
}

/** Whether a space before this character changes what is said: "not able", "1 4", "3. 5", "3 .5". */
function spaceMatters({ chars }: Folded, at: number) {
  const [before, char] = [chars[at - 1], chars[at]];
  // Korean lines break inside words, and justified ones space out every syllable.
  if (/^\p{sc=Hangul}{2}$/u.test(`${before}${char}`)) return false;
  if (char === ".") return isDigit(before) && isDigit(chars[at + 1]);
  if (isDigit(char)) return isDigit(before) || (/[.,]/.test(before ?? "") && isDigit(chars[at - 2]));
  return isSpacedWord(char) && isSpacedWord(before) && !isDigit(before);
}

function gapsAgree(source: Folded, from: number, quote: Folded) {
  for (let index = 1; index < quote.chars.length; index++) {
    const [theirs = 0, ours = 0] = [source.gaps[from + index], quote.gaps[index]];
    if (theirs === ours) continue;
    const either = theirs | ours;
    if (either & GAP.dash) {
      if (![theirs, ours].every((gap) => gap & (GAP.dash | GAP.optionalDash))) return false;
    } else if ((theirs ^ ours) & GAP.space && spaceMatters(quote, index)) return false;
  }
  return true;
}

/** A few characters on one side of a place, written out with their spaces and dashes. */
function spelled({ chars, gaps }: Folded, from: number, to: number) {
  let text = "";
  for (let at = Math.max(from, 0); at < Math.min(to, chars.length); at++)
    text += (at > from ? separator(gaps[at]) : "") + chars[at];
  return text;
}

function separator(gap = 0) {
  if (gap & GAP.border) return "\n";
  if (gap & GAP.space) return gap & GAP.dash ? " – " : " ";
  return gap & GAP.hyphen ? "-" : gap & GAP.dash ? "–" : "";
}

const HAN_NUMBER = "[\\p{N}〇零一二三四五六七八九十百千万萬亿億兆]";
/** Places inside a number or a word, marked `¦`, where a quote may neither start nor end. */
const INSIDE = new RegExp(
  [
    String.raw`¦\p{M}`,
    // Signs, bounds, decimals, thousands, times, fractions and ranges.
    String.raw`[${MINUS}+±<>≤≥]¦\p{Sc}?[.,]?\p{N}|${MINUS}\p{Sc}¦\p{N}|(?:^|[\s(=<>${MINUS}])\.¦\p{N}`,
    String.raw`\p{N}(?:¦[.,:/"–٫٬·]|[.,:/"–٫٬·]¦|–¦)\p{N}`,
    String.raw`(?<![\p{N}.,])\p{N}{1,3} ?¦ ?\p{N}{3}(?!\p{N})`,
    String.raw`\p{N}¦ ?[%‰٪]|%¦\p{N}`,
    `${HAN_NUMBER}¦${HAN_NUMBER}`,
    // An exponent. After a longer word or number, a raised number is a footnote.
    String.raw`(?:\p{N}(?<![\p{N}.,]\p{N}{3})|(?<!\p{L})\p{L}{1,2})¦\^|\^¦`,
    String.raw`\p{L}¦"t(?!\p{L})|\p{L}"¦t(?!\p{L})|[\p{L}\p{N}](?:¦_|_¦)[\p{L}\p{N}]`,
    // Chinese and Japanese have no spaces, but these prefixes do to a word what "un" does.
    String.raw`[不非无無未没沒]¦\p{sc=Han}`,
    // A Japanese verb is negated by its ending.
    String.raw`[\p{sc=Hira}\p{sc=Han}]¦(?:ない|なか|なく|ません|せず|ず)`,
  ].join("|"),
  "u",
);

/** Whether a quote may start or end before this character. */
export function isBoundary(source: Folded, at: number) {
  const { chars, gaps, starts } = source;
  if (at === 0 || at === chars.length) return true;
  if (starts[at] === starts[at - 1] && isSpacedWord(chars[at])) return false;
  const between = separator(gaps[at]);
  if (/^-?$/.test(between) && isSpacedWord(chars[at - 1]) && isSpacedWord(chars[at])) return false;
  if (between === "–" && isDigit(chars[at - 1]) && isDigit(chars[at])) return false;
  return !INSIDE.test(`${spelled(source, at - 5, at)}¦${between}${spelled(source, at, at + 5)}`);
}

/** Every place where the quote's whole words stand in the source, among those that are wanted. */
export function* findWords(
  source: FoldedSource,
  quote: Folded,
  isWanted: (from: number) => boolean = () => true,
): Generator<Span, undefined> {
  const { length } = quote.chars;
  for (const from of source.index.placesOf(quote.chars))
    if (
      isWanted(from) &&
      gapsAgree(source, from, quote) &&
      isBoundary(source, from) &&
      isBoundary(source, from + length)
    )
      yield { from, to: from + length };
}

/** The most characters, spaces aside, that one `…` may stand for: a few sentences. */
const LONGEST_OMISSION = 500;

/** The places of a shortened quote's parts, in order and as close together as they come. */
export function findParts(source: FoldedSource, parts: Folded[]): Span[] | undefined {
  const [first, ...others] = parts;
  if (!first) return undefined;
  // A part such as "the" stands everywhere in a book, so it is looked at only near the longest part.
  const longest = parts.reduce((a, b) => (b.chars.length > a.chars.length ? b : a));
  const anchors = Array.from(findWords(source, longest), ({ from }) => from);
  if (anchors.length === 0) return undefined;
  const reach = parts.reduce((sum, { chars }) => sum + chars.length + LONGEST_OMISSION, 0);
  const isNear = (at: number) => countUpTo(anchors, at + reach) > countUpTo(anchors, at - reach);
  let chains = Array.from(findWords(source, first, isNear), (span) => [span]);
  const endOf = (chain: Span[] | undefined) => chain?.at(-1)?.to ?? Infinity;
  for (const part of others) {
    const earlier = chains;
    let index = 0;
    chains = Array.from(earlier.length > 0 ? findWords(source, part, isNear) : []).flatMap((span) => {
      while (endOf(earlier[index + 1]) <= span.from) index++;
      const omitted = span.from - endOf(earlier[index]);
      return omitted >= 0 && omitted <= LONGEST_OMISSION ? [[...(earlier[index] ?? []), span]] : [];
    });
  }
  const lengthOf = (chain: Span[]) => endOf(chain) - (chain[0]?.from ?? 0);
  return chains.sort((a, b) => lengthOf(a) - lengthOf(b))[0];
}
