import { exactInterval, type Interval } from "./exact-interval";
import { holm, holmLevel } from "./holm";
import { SIGNIFICANCE, signTest } from "./sign-test";

/** Which of a contrast's two arms did better. */
export type Outcome = "first" | "second" | "tie";

export interface PairedTrial {
  task: string;
  outcome: Outcome;
}

/** Seen from the first arm. */
interface Tally {
  wins: number;
  losses: number;
  ties: number;
}

/** The inherited wins, losses and ties count trials or tasks, as `unit` says. */
export interface Comparison extends Tally {
  unit: "trial" | "task";
  trials: Tally;
  /** The first arm's share of the units that were not tied; null if there are none. */
  winRate: number | null;
  /** The win rate's interval. It excludes 0.5 exactly when there is a winner. */
  interval: Interval;
  pValue: number;
  /** After Holm's correction across the experiment's contrasts. It decides `winner`. */
  adjustedPValue: number;
  /** Null is inconclusive. */
  winner: "first" | "second" | null;
}

export function tally(outcomes: Outcome[]): Tally {
  const count = (wanted: Outcome) => outcomes.filter((outcome) => outcome === wanted).length;
  return { wins: count("first"), losses: count("second"), ties: count("tie") };
}

export const better = (first: number, second: number): Outcome =>
  first > second ? "first" : first < second ? "second" : "tie";

/** One outcome from several: a pair's from its judges' votes, or a task's from its trials. */
export function majority(outcomes: Outcome[]): Outcome {
  const { wins, losses } = tally(outcomes);
  return better(wins, losses);
}

const outcomesOf = (trials: PairedTrial[]) => trials.map(({ outcome }) => outcome);

const outcomesByTask = (trials: PairedTrial[]) =>
  [...new Set(trials.map(({ task }) => task))].map((key) =>
    majority(outcomesOf(trials.filter(({ task }) => task === key))),
  );

/**
 * Compares every contrast of an experiment, each given as its paired trials. Trials of one task are alike, so
 * with several tasks each counts once. That goes by the plan's tasks, however few have results yet.
 */
export function compareArms(contrasts: PairedTrial[][], { tasks }: { tasks: number }): Comparison[] {
  const unit = tasks > 1 ? "task" : "trial";
  const tests = contrasts.map((trials) => {
    const units = tally(unit === "task" ? outcomesByTask(trials) : outcomesOf(trials));
    return { ...units, trials: tally(outcomesOf(trials)), pValue: signTest(units.wins, units.losses) };
  });
  const adjusted = holm(tests.map(({ pValue }) => pValue));
  const level = holmLevel(adjusted, SIGNIFICANCE);

  return tests.map((test, index) => {
    const decided = test.wins + test.losses;
    const adjustedPValue = adjusted[index] ?? 1;
    const ahead = test.wins > test.losses ? "first" : "second";
    return {
      ...test,
      unit,
      winRate: decided ? test.wins / decided : null,
      interval: exactInterval(test.wins, decided, level),
      adjustedPValue,
      winner: adjustedPValue <= SIGNIFICANCE ? ahead : null,
    };
  });
}
