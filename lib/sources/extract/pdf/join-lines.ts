const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303fー\uff00-\uffef]/u;
const BROKEN_WORD = /(?<!\p{L})(\p{L}+)[-‐]\n(\p{Ll}+)/gu;
/** English words that often start a compound. */
const COMPOUND_STARTS = /^(well|self|non|long|short|high|low|cross|real|large|small|full|half|open|state)$/;
/** Before these, a hyphen stands for the end of a later word: "pre- and post-war", "Ein- und Ausfuhr". */
const CONJUNCTIONS = /^(and|or|und|oder|bzw|och|og|eller)$/;

export type JoinLines = (lines: string[]) => string;

/**
 * Makes the function that joins a paragraph's lines. A hyphen at a line's end may belong to the word or not, and
 * the document's other words decide. Where they cannot, it stays with its line break, and either spelling is found.
 */
export function lineJoiner(allLines: string[]): JoinLines {
  const whole = allLines.join("\n").replace(BROKEN_WORD, " ").toLowerCase();
  const words = new Set(whole.match(/\p{L}+(?:-\p{L}+)*/gu));

  function mend(broken: string, head: string, tail: string): string {
    const [first, second] = [head.toLowerCase(), tail.toLowerCase()];
    if (words.has(first + second)) return head + tail;
    if (words.has(`${first}-${second}`)) return `${head}-${tail}`;
    if (CONJUNCTIONS.test(second)) return broken;
    const isWord = (part: string) => part.length > 3 && words.has(part);
    return isWord(first) || isWord(second) || COMPOUND_STARTS.test(first) ? broken : head + tail;
  }

  return (lines) =>
    lines
      .join("\n")
      .replace(/\u00ad\n?/g, "")
      .replace(BROKEN_WORD, mend)
      .replace(/(?<=(.)(.))\n(?=(.))/gu, (lineBreak, before: string, last: string, next: string) => {
        if (/[-‐]/.test(last) && /\S/.test(before)) return /\p{Ll}/u.test(next) ? lineBreak : "";
        return UNSPACED.test(last) && UNSPACED.test(next) ? "" : " ";
      });
}
