import { fold, termsOf } from "./words";

interface Snippet {
  line: number;
  parts: { text: string; match: boolean }[];
}

const BEFORE = 50;
const LENGTH = 180;

/** The line that holds most of the query, cut down to the first match and its surroundings. */
export function snippetOf(text: string, query: string): Snippet {
  const terms = termsOf(query);
  let best = { index: 0, score: 0 };
  const lines = fold(text).split(/\r\n?|\n/);
  for (const [index, line] of lines.entries()) {
    const score = terms.filter((term) => line.includes(term)).length;
    if (score > best.score) best = { index, score };
    if (score === terms.length) break;
  }
  const written = text.split(/\r\n?|\n/, best.index + 1)[best.index] ?? "";
  return { line: best.index + 1, parts: highlight(withoutMarkup(written), terms) };
}

const withoutMarkup = (line: string) =>
  line
    .replace(/^[\s>#|*-]+|\*\*|`|\]\([^()\s]*\)|\[(?=[^[\]]*\]\()/g, "")
    .replace(/\|\s*$/, "")
    .replaceAll("|", "·")
    .trim();

function highlight(line: string, terms: string[]): Snippet["parts"] {
  const roughly = Math.min(
    ...terms.map((term) => fold(line).indexOf(term)).filter((at) => at >= 0),
    line.length,
  );
  const from = roughly === line.length ? 0 : Math.max(0, roughly - BEFORE);
  // Folding can change a character's length, so matches are found in a folded copy and mapped back.
  const characters = [...line.slice(from, from + LENGTH).replace(/\p{Surrogate}/gu, "")];
  const pieces = characters.map(fold);
  const owners = pieces.flatMap((piece, index) => Array<number>(piece.length).fill(index));
  const folded = pieces.join("");
  const matched = new Set<number | undefined>();
  for (const term of terms)
    for (let at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + 1))
      for (let offset = 0; offset < term.length; offset++) matched.add(owners[at + offset]);

  const parts: Snippet["parts"] = from ? [{ text: "…", match: false }] : [];
  for (const [index, text] of characters.entries()) {
    const last = parts.at(-1);
    if (last?.match === matched.has(index)) last.text += text;
    else parts.push({ text, match: matched.has(index) });
  }
  return from + LENGTH < line.length ? [...parts, { text: "…", match: false }] : parts;
}
