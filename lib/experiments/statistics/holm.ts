/** Holm's adjusted p-values, in the order given. Held to one level, they keep the chance of any false claim to it. */
export function holm(pValues: number[]): number[] {
  const ascending = pValues.toSorted((a, b) => a - b);
  const scaled = ascending.map((pValue, rank) => pValue * (pValues.length - rank));
  return pValues.map((pValue) => Math.min(1, Math.max(...scaled.slice(0, ascending.indexOf(pValue) + 1))));
}

/**
 * The level at which Holm's procedure stopped. Each significant contrast has a p-value within it and no other
 * has, so intervals at this level agree with the corrected tests.
 */
export const holmLevel = (adjusted: number[], level: number) =>
  level / Math.max(1, adjusted.filter((pValue) => pValue > level).length);
