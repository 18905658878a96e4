const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** The line end that most of the text's lines have. */
export function lineEndOf(text: string) {
  const [crlf, cr, lf] = [count(text, /\r\n/g), count(text, /\r(?!\n)/g), count(text, /(?<!\r)\n/g)];
  if (crlf > lf && crlf >= cr) return "\r\n";
  return cr > lf ? "\r" : "\n";
}

/** Editors hand back LF alone. Lines before and after the change get back their own ends, the rest the usual one. */
export function restoreLineEnds(original: string, edited: string) {
  if (!original.includes("\r") || edited.includes("\r")) return edited;
  const before = original.split(/\r\n|\r|\n/);
  const ends = original.match(/\r\n|\r|\n/g) ?? [];
  const after = edited.split("\n");
  const usual = lineEndOf(original);
  const firstChange = after.findIndex((line, index) => line !== before[index]);
  const endOf = (index: number) => {
    const source = firstChange < 0 || index < firstChange ? index : index + before.length - after.length;
    return (before[source] === after[index] && ends[source]) || usual;
  };
  return after.map((line, index) => (index < after.length - 1 ? line + endOf(index) : line)).join("");
}
