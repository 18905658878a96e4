/** How often each line occurs. Blank lines and line ends are left out, since editors change them unasked. */
function countLines(text: string) {
  const counts = new Map<string, number>();
  for (const line of text.split(/\r\n|\r|\n/).map((each) => each.trimEnd()))
    if (line) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

/**
 * Whether a copy has every line that was added between `before` and `after`, and none that was removed, so that it
 * can replace `after` and undo nothing. False if lines were only reordered, which this cannot see in the copy.
 */
export function holdsChanges(copy: string, { before, after }: { before: string; after: string }): boolean {
  const [inCopy, inBefore, inAfter] = [countLines(copy), countLines(before), countLines(after)];
  const changes = [...new Set([...inBefore.keys(), ...inAfter.keys()])]
    .map((line) => ({ was: inBefore.get(line) ?? 0, is: inAfter.get(line) ?? 0, has: inCopy.get(line) ?? 0 }))
    .filter(({ was, is }) => was !== is);
  if (!changes.length) return before === after;
  return changes.every(({ was, is, has }) => (is > was ? has >= is : has <= is));
}

/** Whether more than half of the original's lines are in the copy: an edit of it, and no other text of that name. */
export function holdsMostOf(copy: string, original: string): boolean {
  const [inCopy, lines] = [countLines(copy), [...countLines(original).keys()]];
  return lines.filter((line) => inCopy.has(line)).length * 2 > lines.length;
}
