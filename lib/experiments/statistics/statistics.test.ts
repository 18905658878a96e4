import { describe, expect, it } from "vitest";
import { MAX_TRIALS } from "../plan";
import { agreement } from "./agreement";
import { compareArms, type Comparison, type Outcome, type PairedTrial } from "./compare";
import { describeComparison, describeSensitivity, formatBound, formatPValue } from "./describe";
import { exactInterval } from "./exact-interval";
import { holm } from "./holm";
import { sensitivity } from "./power";
import { mostLosses, signTest } from "./sign-test";

describe("against values worked out apart from this code", () => {
  // From SciPy 1.17: binomtest(successes, total).proportion_ci(1 - level, "exact").
  it.each([
    [5, 5, 0.05, 0.47817625, 1],
    [7, 8, 0.05, 0.47349033, 0.99684028],
    [6, 6, 0.05, 0.54074187, 1],
    [81, 263, 0.05, 0.25273675, 0.36762192],
    [0, 20, 0.05, 0, 0.16843347],
    [1, 29, 0.05, 0.00087265, 0.1776443],
    [15, 20, 0.05 / 3, 0.46036512, 0.93412647],
    [130, 200, 0.05 / 15, 0.54505455, 0.74565314],
  ])("the exact interval of %i in %i", (successes, total, level, low, high) => {
    expect(exactInterval(successes, total, level)).toEqual({
      low: expect.closeTo(low, 7),
      high: expect.closeTo(high, 7),
      confidence: 1 - level,
    });
  });

  // From sums of binomial coefficients in exact fractions: two-sided, at 5% and at 1%.
  it("the sign test's critical values", () => {
    const sizes = [5, 6, 9, 12, 15, 17, 20, 25, 30, 40, 50, 100];
    expect(sizes.map((size) => mostLosses(size))).toEqual([-1, 0, 1, 2, 3, 4, 5, 7, 9, 13, 17, 39]);
    expect(sizes.map((size) => mostLosses(size, 0.01))).toEqual([-1, -1, 0, 1, 2, 2, 3, 5, 7, 11, 15, 36]);
  });

  // By counting every pair of votes in exact fractions. The second matrix is Klaus Krippendorff's own example.
  it("Krippendorff's alpha, also with missing votes", () => {
    const byItem = (judges: string[]) =>
      [...judges[0]!].map((_, item) => judges.map((votes) => votes[item]).filter((vote) => vote !== "."));
    expect(agreement(byItem(["0100000010", "1110010000"]))).toEqual({
      items: 10,
      observed: 0.6,
      alpha: expect.closeTo(2 / 21, 10),
    });
    expect(
      agreement(byItem(["123321412...", "1233224125.3", ".3332342251.", "12332441251."]))?.alpha,
    ).toBeCloseTo(113 / 152, 10);
  });
});

it("gives exact p-values, also for thousands of units", () => {
  expect([signTest(6, 0), signTest(2, 8), signTest(4, 4), signTest(0, 0)]).toEqual([
    2 / 64,
    112 / 1024,
    1,
    1,
  ]);
  expect(signTest(1050, 950)).toBeCloseTo(0.02682414624, 10);
});

describe("the interval leaves out 50% exactly when there is a winner, also as they are printed", () => {
  const score = (wins: number, losses: number): PairedTrial[] => [
    ...Array(wins).fill({ task: "T-1", outcome: "first" }),
    ...Array(losses).fill({ task: "T-1", outcome: "second" }),
  ];
  function disagrees({ interval, winner, adjustedPValue }: Comparison) {
    const [low, high] = [interval.low, interval.high].map((bound) => parseFloat(formatBound(bound)));
    const byInterval = low! > 50 ? "first" : high! < 50 ? "second" : null;
    const isSignificant = Number(formatPValue(adjustedPValue).slice(4)) <= 0.05;
    return byInterval !== winner || isSignificant !== Boolean(winner);
  }

  it("for every score that an experiment can have, seen from the arm that leads", () => {
    const results = [];
    for (let total = 0; total <= MAX_TRIALS; total++)
      for (let wins = Math.ceil(total / 2); wins <= total; wins++)
        results.push(...compareArms([score(wins, total - wins)], { tasks: 1 }));
    expect(results).toHaveLength(10_201);
    expect(results.filter(disagrees)).toEqual([]);
  });

  it("with up to fifteen contrasts", () => {
    let state = 77;
    const upTo = (most: number) => (state = (state * 48_271) % 2_147_483_647) % (most + 1);
    const experiments = Array.from({ length: 1000 }, () =>
      compareArms(
        Array.from({ length: 2 + upTo(13) }, () => score(upTo(30), upTo(12))),
        { tasks: 1 },
      ),
    );
    const results = experiments.flat();
    expect(results.filter(disagrees)).toEqual([]);
    // The cases that a plain 95% interval would get wrong are among them.
    expect(results.filter(({ winner, pValue }) => !winner && pValue <= 0.05).length).toBeGreaterThan(500);
  });
});

it("adjusts p-values step by step, and never out of their order", () => {
  expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual([0.03, 0.06, 0.06, 0.02]);
  expect(holm([0.02, 0.02, 0.9])).toEqual([0.06, 0.06, 0.9]);
});

it("has an answer where there is nothing to go on", () => {
  expect(agreement([["a"], []])).toBeNull();
  expect(agreement([["a", "a"]])).toEqual({ items: 1, observed: 1, alpha: null });
  expect(compareArms([[]], { tasks: 1 })).toMatchObject([
    { winRate: null, interval: { low: 0, high: 1 }, pValue: 1, winner: null },
  ]);
});

it("says what a plan can detect", () => {
  const smallest = (trials: number) => sensitivity({ tasks: 1, trials }).smallestWinRate;
  expect([5, 6, 20, 49, 199].map(smallest)).toEqual([null, 0.97, 0.8, 0.7, 0.6]);
  expect(sensitivity({ tasks: 1, trials: 6, contrasts: 3 })).toMatchObject({
    smallestWinRate: null,
    fewestUnits: 7,
  });
  expect(describeSensitivity(sensitivity({ tasks: 3, trials: 50 }))).toBe(
    "With 3 tasks, no result can name a winner. That takes at least 6 tasks.",
  );
});

describe("a comparison", () => {
  const repeat = (count: number, task: string, outcome: Outcome) =>
    Array<PairedTrial>(count).fill({ task, outcome });
  const arms = { first: "multi", second: "single" };

  it("of one task counts trials, and claims only that task", () => {
    const [result] = compareArms([[...repeat(7, "T-1", "second"), ...repeat(2, "T-1", "tie")]], { tasks: 1 });
    expect(describeComparison(result!, { ...arms, tasks: ["T-1"] })).toBe(
      "On T-1, single did better than multi: of 9 trials it won 7, lost 0 and tied 2 (p = 0.016).",
    );
  });

  it("of several tasks counts each once", () => {
    const [result] = compareArms([[...repeat(20, "T-1", "first"), ...repeat(20, "T-2", "first")]], {
      tasks: 2,
    });
    expect(result).toMatchObject({ unit: "task", wins: 2, trials: { wins: 40 }, winner: null });
    expect(describeComparison(result!, { ...arms, tasks: ["T-1", "T-2"] })).toMatch(
      /^Inconclusive on these 2 tasks/,
    );
  });
});

describe("in simulated experiments", () => {
  const EXPERIMENTS = 2000;

  /** The share that name any winner. `lean` is how far a task's own win rate may lie from the true one. */
  function shareWithWinner({ tasks = 1, trials = 1, contrasts = 1, winRate = 0.5, lean = 0, tieRate = 0 }) {
    let state = 20_240_607;
    const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
    const task = (key: number) => {
      const own = winRate + lean * (2 * random() - 1);
      const outcome = (): Outcome => (random() < tieRate ? "tie" : random() < own ? "first" : "second");
      return Array.from({ length: trials }, () => ({ task: `T-${key}`, outcome: outcome() }));
    };
    const contrast = () => Array.from({ length: tasks }, (_, key) => task(key)).flat();
    const results = Array.from({ length: EXPERIMENTS }, () =>
      compareArms(Array.from({ length: contrasts }, contrast), { tasks }),
    );
    return results.filter((result) => result.some(({ winner }) => winner)).length / EXPERIMENTS;
  }

  it.each([
    { trials: 17 },
    { trials: 60, tieRate: 0.3 },
    { trials: 30, contrasts: 4 },
    { tasks: 12, trials: 9, lean: 0.45 },
  ])("with no true effect, at most about 5%% name a winner: %o", (plan) => {
    const share = shareWithWinner(plan);
    expect(share).toBeLessThan(0.06);
    expect(share).toBeGreaterThan(0.01);
  });

  it("the smallest detectable effect is found about four times in five", () => {
    const winRate = sensitivity({ tasks: 1, trials: 20 }).smallestWinRate!;
    expect(shareWithWinner({ trials: 20, winRate })).toBeCloseTo(0.8, 1);
  });
});
