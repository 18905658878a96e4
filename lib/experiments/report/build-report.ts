import type { ExperimentRow } from "../experiment-row";
import { contrastsOf, subjectsOf } from "../plan";
import type { Measures, Report } from "../schemas";
import { agreement } from "../statistics/agreement";
import { compareArms, tally } from "../statistics/compare";
import { describeComparison } from "../statistics/describe";
import { sum } from "../statistics/sum";
import { hasResult, type Pair } from "./load-pairs";

function mean(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length ? sum(known) / known.length : null;
}

export function buildReport({ plan, status }: ExperimentRow, pairs: Pair[]): Report {
  const contrasts = contrastsOf(plan);
  const pairsOf = (index: number) => pairs.filter(({ contrast }) => contrast === index);
  const comparisons = compareArms(
    contrasts.map((_, index) =>
      pairsOf(index).flatMap(({ task, outcome }) => (outcome ? { task, outcome } : [])),
    ),
    { tasks: plan.tasks.length },
  );
  return {
    contrasts: comparisons.map((comparison, index) => {
      const [first = "", second = ""] = contrasts[index]?.map((arm) => plan.arms[arm]?.label) ?? [];
      const { wins, losses, ties } = comparison.trials;
      const stopped = status === "stopped";
      const forfeits = pairsOf(index).filter(
        (pair) => pair.outcome && [pair.first.status, pair.second.status].includes("failed"),
      ).length;
      return {
        ...comparison,
        first,
        second,
        winner: stopped || !comparison.winner ? null : { first, second }[comparison.winner],
        sentence: stopped
          ? `Stopped early, so it names no winner: of the trials that were judged, ${first} won ${wins}, ${second} won ${losses} and ${ties} tied.`
          : describeComparison(comparison, { first, second, tasks: subjectsOf(plan), forfeits }),
        forfeits,
        judges: judgesOf(pairsOf(index)),
      };
    }),
    arms: plan.arms.map(({ label }, arm) => ({ label, ...summarizeArm(pairs, arm) })),
    agreement: agreement(pairs.map(({ votes }) => votes.map(({ outcome }) => outcome))),
  };
}

function judgesOf(pairs: Pair[]) {
  const votes = pairs.flatMap((pair) => pair.votes);
  return [...new Set(votes.map(({ name }) => name))].sort().map((name) => {
    const own = votes.filter((vote) => vote.name === name);
    const faults = (kind: string) => own.filter(({ fault }) => fault === kind).length;
    return {
      name,
      ...tally(own.map(({ outcome }) => outcome)),
      flips: faults("flip"),
      unreadable: faults("unreadable"),
    };
  });
}

function summarizeArm(pairs: Pair[], arm: number) {
  const sides = pairs.flatMap((pair) =>
    (["first", "second"] as const).filter((side) => pair[side].arm === arm).map((side) => ({ side, pair })),
  );
  const runs = [...new Map(sides.map(({ side, pair }) => [pair[side].id, pair[side]])).values()].filter(
    hasResult,
  );
  const average = (key: keyof Measures) => mean(runs.map((run) => run[key]));
  return {
    runs: runs.length,
    failed: runs.filter(({ status }) => status === "failed").length,
    winShare: mean(
      sides.map(
        ({ side, pair: { outcome } }) => outcome && (outcome === "tie" ? 0.5 : Number(outcome === side)),
      ),
    ),
    sections: average("sections"),
    hypotheses: average("hypotheses"),
    recall: average("recall"),
    quotesFound: average("quotesFound"),
    quoteShare: average("quoteShare"),
    tokens: average("tokens"),
    cost: average("cost"),
    seconds: average("seconds"),
  };
}
