import { fold } from "@/lib/projects/search/words";

/*
 * People shorten a name when they repeat it: "Free-text name only (`agent: x`)" comes back as "Free-text name".
 * A shortening matches when it fits one name alone. A paraphrase does not, and is left for a person to map.
 */
const FILLER = new Set("a an the of in on to for by and only в на по и для только".split(" "));
const NEGATION = /^(?:no|not|none|non|without|never|не|нет|без)$/;
/** As folded, which writes й as и. */
const ANY = /^(?:|all|n a|все|(?:any|either|любо[ие]|любая)(?: \S+){0,2})$/;
const ID = /^\s*(\p{L}{1,3}\d+)\s*(?:[:.)—–-]\s*|\s+|$)/u;

const wordsOf = (text: string) => fold(text).match(/[\p{L}\p{N}]+[+#]*/gu) ?? [];
const plain = (text: string) => wordsOf(text).join(" ");
/** Without the remarks that follow a name in brackets or after a dash. */
export const headOf = (text: string) => text.split(/\s[—–]\s|\s\(/)[0] ?? "";
const isNegated = (text: string) => wordsOf(headOf(text)).some((word) => NEGATION.test(word));

/** Separates an alternative from the author's own words in a cell that a person has mapped. */
export const REMARK = " — ";

export const meansAny = (written: string) => ANY.test(plain(headOf(written)));

function theOnly(names: string[], fits: (name: string) => boolean): number | null {
  const found = names.flatMap((name, index) => (fits(name) ? index : []));
  return found.length === 1 ? (found[0] ?? null) : null;
}

function shortens(written: string, name: string): boolean {
  const words = wordsOf(headOf(written)).filter((word) => !FILLER.has(word));
  const full = wordsOf(headOf(name));
  const abbreviates = (word: string, other: string) =>
    word === other || (/^\p{L}{3}/u.test(word) && other.startsWith(word));
  return (
    words.length > 0 &&
    isNegated(written) === isNegated(name) &&
    words.every((word) => full.some((other) => abbreviates(word, other)))
  );
}

/** A name of several words that stands whole among others, with nothing to deny it. */
function quotes(written: string, name: string): boolean {
  const phrase = plain(headOf(name));
  const [before, after] = ` ${plain(written)} `.split(` ${phrase} `);
  return phrase.includes(" ") && after !== undefined && !isNegated(before ?? "");
}

export function matchExactly(written: string, names: string[]): number | null {
  const parts = written.split(REMARK);
  for (let count = parts.length; count > 0; count--) {
    const text = parts.slice(0, count).join(REMARK).trim();
    const found = names.includes(text)
      ? names.indexOf(text)
      : theOnly(names, (name) => plain(name) !== "" && plain(name) === plain(text));
    if (found !== null) return found;
  }
  return null;
}

const matchName = (written: string, names: string[]) =>
  matchExactly(written, names) ??
  theOnly(names, (name) => plain(name) !== "" && plain(headOf(name)) === plain(headOf(written))) ??
  theOnly(names, (name) => shortens(written, name)) ??
  theOnly(names, (name) => quotes(written, name));

/** Also by the letter of its column in the Dimensions table: `B`, `Alt B`, `B: linear chain`. */
export function matchAlternative(written: string, alternatives: string[]): number | null {
  const letter = /^(?:Alt\.? )?([A-H])(?::\s|\)\s|\s\(|$)/.exec(written)?.[1];
  const lettered = letter ? letter.charCodeAt(0) - "A".charCodeAt(0) : Infinity;
  return matchName(written, alternatives) ?? (lettered < alternatives.length ? lettered : null);
}

export function matchDimension(written: string, dimensions: { id: string; name: string }[]): number | null {
  const names = dimensions.map(({ name }) => name);
  const [prefix = "", id] = ID.exec(written) ?? [];
  return (
    matchExactly(written, names) ??
    matchExactly(written.slice(prefix.length), names) ??
    theOnly(
      dimensions.map((dimension) => dimension.id),
      (known) => known.toLowerCase() === id?.toLowerCase(),
    ) ??
    matchName(written, names)
  );
}
