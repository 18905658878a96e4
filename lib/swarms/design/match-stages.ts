import type { Stage } from "../schema";

/** The score at which two stages match: the same instructions or directive, or the same role and position. */
const LEAST_LIKENESS = 2;

/** Instructions and directive together outweigh the id, so that stages which swapped names are still told apart. */
function likeness(old: Stage, stage: Stage, isInPlace: boolean): number {
  const weigh = (a: string, b: string, weight: number) => (a && a === b ? weight : 0);
  return (
    weigh(old.id, stage.id, 3) +
    weigh(old.instructions, stage.instructions, 2) +
    weigh(old.mindset.text, stage.mindset.text, 2) +
    weigh(old.mindset.name, stage.mindset.name, 1) +
    Number(isInPlace)
  );
}

/**
 * For each stage of `after`, the stage of `before` that it was, or undefined if it is new. A file does not record
 * a rename, so a renamed stage is known by what it says.
 */
export function matchStages(before: Stage[], after: Stage[]): (Stage | undefined)[] {
  const pairs = after.flatMap((stage, index) =>
    before.map((old, oldIndex) => ({ index, old, score: likeness(old, stage, index === oldIndex) })),
  );
  const matches: (Stage | undefined)[] = after.map(() => undefined);
  for (const { index, old, score } of pairs.sort((a, b) => b.score - a.score))
    if (score >= LEAST_LIKENESS && !matches[index] && !matches.includes(old)) matches[index] = old;
  return matches;
}
