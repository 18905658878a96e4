export interface Flaw {
  id: string;
  description: string;
  /** An output has found the flaw if one passage has a term of `about` and one of `diagnosis`. */
  about: string[];
  diagnosis: string[];
}

interface Recall {
  found: { id: string; passage: string }[];
  missed: string[];
  /** Null when nothing was planted. */
  recall: number | null;
}

/** Words and numbers between single spaces, so that case, emphasis, hyphens and 1,200 against 1200 don't matter. */
function wordsOf(text: string): string {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3})|['’]/g, "");
  return ` ${plain.match(/\d+(?:\.\d+)?|\p{L}+/gu)?.join(" ") ?? ""} `;
}

/** A term matches from the start of a word, so `confound` finds "confounded"; a number matches only itself. */
const mentions = (words: string, terms: string[]) =>
  terms.some((term) => words.includes(wordsOf(term).replace(/(?<=\p{L}) $/u, "")));

/** Paragraphs, list items and table rows. A heading goes with the passage after it. */
function passagesOf(markdown: string): string[] {
  const passages = [""];
  let afterHeading = false;
  for (const line of markdown.split(/\r\n?|\n/).map((text) => text.trim())) {
    if (!afterHeading && /^(?:$|[#|]|[-*+] |\d+[.)] )/.test(line)) passages.push(line);
    else passages.push(`${passages.pop()}\n${line}`);
    if (line) afterHeading = line.startsWith("#");
  }
  return passages.map((passage) => passage.trim());
}

/** Goes by words, so it can miss a paraphrase. The passages are returned for a person to check. */
export function measureRecall(output: string, flaws: Flaw[]): Recall {
  const passages = passagesOf(output).map((passage) => ({ passage, words: wordsOf(passage) }));
  const found = flaws.flatMap(({ id, about, diagnosis }) => {
    const match = passages.find(({ words }) => mentions(words, about) && mentions(words, diagnosis));
    return match ? { id, passage: match.passage } : [];
  });
  return {
    found,
    missed: flaws.map(({ id }) => id).filter((id) => !found.some((flaw) => flaw.id === id)),
    recall: flaws.length ? found.length / flaws.length : null,
  };
}
