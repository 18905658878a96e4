import { diff3Merge } from "node-diff3";

const MINE = "<<<<<<< yours";
// Without "or", this marker would look like the underline of a Markdown heading.
const BETWEEN = "======= or";
const THEIRS = ">>>>>>> theirs";

/** Comparing words takes quadratic time. */
const MOST_WORDS = 2000;

/** A paragraph or a table's row is one line, so two people often change different words of the same one. */
function mergeWords({ a, o, b }: Record<"a" | "o" | "b", string[]>): string | undefined {
  const words = (lines: string[]) => lines.join("\n").match(/\s*\S+|\s+/g) ?? [];
  if ([a, o, b].some((lines) => words(lines).length > MOST_WORDS)) return undefined;
  const regions = diff3Merge(words(a), words(o), words(b));
  return regions.some(({ conflict }) => conflict) ? undefined : regions.flatMap(({ ok }) => ok).join("");
}

/** Both people's changes to `base`. Where they changed the same words, both versions stand between markers. */
export function mergeTexts(base: string, mine: string, theirs: string): string {
  const lines = (text: string) => text.split(/\r?\n/);
  return diff3Merge(lines(mine), lines(base), lines(theirs))
    .flatMap(({ ok = [], conflict }) =>
      conflict ? (mergeWords(conflict) ?? [MINE, ...conflict.a, BETWEEN, ...conflict.b, THEIRS]) : ok,
    )
    .join("\n");
}

/** The lines on which a merge's markers still stand. */
export const unresolvedLines = (text: string) =>
  text.split("\n").flatMap((line, index) => ([MINE, BETWEEN, THEIRS].includes(line) ? index + 1 : []));
