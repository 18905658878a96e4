import { capitalised } from "@/lib/core/text";

/** Cyrillic letters in ids, and at the same places the Latin ones that they stand for. */
const [CYRILLIC, LATIN] = ["НСЕАВДасб", "HCEABDacb"];

/** `H5b`, for `h5B`, `H-5b` and the same typed on a Russian keyboard. */
export function normaliseId(written: string) {
  const [, prefix = "", rest = ""] = /^(\p{L}*)[-‑ ]?(\d.*)$/u.exec(written) ?? [];
  const id = rest ? prefix.toUpperCase() + rest.toLowerCase() : capitalised(written);
  return id
    .replace(/[′’]/g, "'")
    .replace(rest ? /[НСЕАВДасб]/g : /^[НС]/, (char) => LATIN.charAt(CYRILLIC.indexOf(char)));
}

const END = String.raw`(?![\p{L}\d])`;
const NUMBER = String.raw`\d{1,4}(?:\.\d{1,2})?\p{L}?['′’]{0,2}(?<!['’](?=s))`;
const HYPOTHESIS = String.raw`(?:HYP|[HhНнГ])(?:[-‑ ]?${NUMBER}(?:[-_](?:new|rev|alt|bis)\d?|(?<=v)\d|-\d{1,2})?|[-_]\p{L}[\p{L}\d_-]{0,40}(?:\.\d{1,2})?|[A-Z]\d{1,2})${END}`;
const RECORD = String.raw`\p{L}{1,4}[-‑]?(?:\p{Lu}{1,2}\d?[-.]?)?${NUMBER}${END}`;

export type IdReader = (text: string) => LeadingIds | undefined;

export interface LeadingIds {
  ids: string[];
  /** The text after the ids. */
  rest: string;
}

function expand(from: string, to: string) {
  const [, prefix = "", first] = /^(\D+)(\d+)$/.exec(from) ?? [];
  const count = Number(/\d+$/.exec(to)?.[0]) - Number(first);
  return count > 0 && count < 100
    ? Array.from({ length: count }, (_, at) => prefix + (Number(first) + at + 1))
    : [];
}

function reader(id: string) {
  const first = new RegExp(String.raw`^(?:\[[xXх]\] )?[^\p{L}\d{]{0,6}(${id})`, "u");
  const further = new RegExp(
    String.raw`^(?:(?:[-–]|\.\.|…)(${id}|\d+${END})| ?(?:[,/+&]|,? ?and|и| ) ?(${id}))`,
    "u",
  );
  return (text: string): LeadingIds | undefined => {
    let match = first.exec(text);
    if (!match?.[1]) return undefined;
    const ids = [normaliseId(match[1])];
    let rest = text.slice(match[0].length);
    while (ids.length < 100 && (match = further.exec(rest))) {
      ids.push(...(match[1] ? expand(ids.at(-1) ?? "", match[1]) : [normaliseId(match[2] ?? "")]));
      rest = rest.slice(match[0].length);
    }
    return { ids, rest };
  };
}

const readHypotheses = reader(HYPOTHESIS);
const readIds = reader(RECORD);

/** "H1-4" as "H1–4". "H2-1" cannot be a range, and stays. */
const asRange = (text: string) =>
  text.replace(/(?<=^\P{L}*[HН](\d+))-(?=(\d+))/u, (dash, from, to) =>
    Number(to) > Number(from) ? "–" : dash,
  );

const ownHypotheses = (text: string) =>
  readHypotheses(
    text
      .replace(/^(?:(?:new|id):? |hl[- ]|§ ?10 |\p{L}+-\d+[-./ ])(?=[HН]\d)/iu, "")
      .replace(/^(\P{L}{0,6})(?:hypothesis|гипотеза) (?:[#№] ?|[HНГ])?(?=\d)/iu, "$1H")
      .replace(/^([HН]\d+)(?:[-.]([a-z])(?![\p{L}\d])| ?\(([a-z])\))/u, "$1$2$3"),
  );

/** The ids that a text starts with: one, a list such as "H1, H8" or a range such as "H2–H7". */
export const leadingHypotheses = (text: string) => ownHypotheses(asRange(text));

/** Reads the ids of a document. Where it has an "H2-1" or an "H1-1", its "H1-2" is no range either. */
export const hypothesisReader = (texts: string[]) =>
  texts.some((text) => /^\P{L}*[HН]\d+-1(?!\d)/u.test(text)) ? ownHypotheses : leadingHypotheses;

export const leadingIds = (text: string) => readIds(text.replace(/^(\p{Lu}{1,2}) (?=\d+$)/u, "$1"));

/** "H3: Caches", for the titles "4.2 H3: Caches" and "Caches (H3)". */
export const idFirst = (title: string) =>
  title
    .replace(/^\d+(?:\.\d+)+\.? /, "")
    .replace(/^(?!\P{L}*\p{L}{1,3}-?\d)(.+) \((\p{Lu}\d+\p{Ll}?)\)$/u, "$2: $1");

/** What follows an id, without the colon or dash between them. */
export const afterId = (rest: string) => rest.replace(/^(?: [|/·=] )?[\s:.)\]—–→-]*/, "");

/** Whether an id is followed by a title, as in "G1: Caches", rather than by more of a sentence. */
export const isTitled = (rest: string) =>
  /^(?: ?\([^)]{0,40}\))?(?:\s?[:.)\]—–→]| [-|/·="“«]) ?\S/.test(rest);

/**
 * The entries of "H1 (confirmed), H2, H3 (too costly)", each with its remark as `rest`. An id inside a remark or
 * a later sentence is none.
 */
export function idsListed(text: string, leading: IdReader): LeadingIds[] {
  if (/^\P{L}*(?:none|no\b|n\/a|нет|ни )|^[-–—0] ?\(/iu.test(text)) return [];
  const sentence = text.replace(/\([^()]*\)|(\. .*)/g, (all, later?: string) => (later ? "" : all));
  const parts = sentence
    .replace(/\) (?:and|и) /g, "), ")
    .match(/(?:\([^()]*\)|(?<=\d), ?(?=\p{L}\d)|[^,;])+/gu);
  return (parts ?? []).flatMap((part) => {
    const found = leading(part.trim().replace(/^(?:and|и) /, ""));
    return found ? { ids: found.ids, rest: afterId(found.rest).replace(/^\((.*)\)\.?$/, "$1") } : [];
  });
}
