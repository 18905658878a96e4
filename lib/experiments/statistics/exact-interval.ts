import { binomialAtMost } from "./binomial";

export interface Interval {
  low: number;
  high: number;
  confidence: number;
}

const HALVINGS = 32;

/** The highest chance of success at which so few successes are still as likely as `tail`. */
function upperBound(successes: number, total: number, tail: number): number {
  if (successes === total) return 1;
  let [low, high] = [0, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (binomialAtMost(successes, total, middle) > tail) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * The Clopper–Pearson interval of a proportion. It inverts the binomial test, so it leaves out one half exactly
 * when the sign test is significant at `level`. With no observations, anything is possible.
 */
export const exactInterval = (successes: number, total: number, level: number): Interval => ({
  low: 1 - upperBound(total - successes, total, level / 2),
  high: upperBound(successes, total, level / 2),
  confidence: 1 - level,
});
