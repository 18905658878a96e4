/** How often each line occurs. Blank lines and line ends are left out, since editors change them unasked. */
function countLines(text: string) {
  const counts = new Map<string, number>();
  for (const line of text.split(/\r\n|\r|\n/).map((each) => each.trimEnd()))
    if (line) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

interface Edit {
  before: string;
  after: string;
}

/** For each line that an edit added or removed: how often it occurred, occurs now, and occurs in the copy. */
function changedLines(copy: string, { before, after }: Edit) {
  const [inCopy, inBefore, inAfter] = [countLines(copy), countLines(before), countLines(after)];
  return [...new Set([...inBefore.keys(), ...inAfter.keys()])]
    .map((line) => ({ was: inBefore.get(line) ?? 0, is: inAfter.get(line) ?? 0, has: inCopy.get(line) ?? 0 }))
    .filter(({ was, is }) => was !== is);
}

/** How many lines have to be added or removed to turn one text into the other, in whatever order. */
export const distance = (before: string, after: string) =>
  changedLines("", { before, after }).reduce((sum, { was, is }) => sum + Math.abs(was - is), 0);

/**
 * Whether a copy has every line that was added between `before` and `after`, and none that was removed, so that it
 * can replace `after` and undo nothing. False if lines were only reordered, which this cannot see in the copy.
 */
export function holdsChanges(copy: string, edit: Edit): boolean {
  const changes = changedLines(copy, edit);
  if (!changes.length) return edit.before === edit.after;
  return changes.every(({ was, is, has }) => (is > was ? has >= is : has <= is));
}

/** Whether an edit removed lines, and a copy has them all back and nothing that the edit added. */
export const undoesChanges = (copy: string, { before, after }: Edit) =>
  changedLines(copy, { before, after }).some(({ was, is }) => is < was) &&
  holdsChanges(copy, { before: after, after: before });

/** Whether more than half of the original's lines are in the copy: an edit of it, and no other text of that name. */
export function holdsMostOf(copy: string, original: string): boolean {
  const [inCopy, lines] = [countLines(copy), [...countLines(original).keys()]];
  return lines.filter((line) => inCopy.has(line)).length * 2 > lines.length;
}
