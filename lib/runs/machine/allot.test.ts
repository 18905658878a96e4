import { expect, test } from "vitest";
import { UNKNOWN_PROFILE } from "@/lib/models/call/types";
import { allot, Shortfall } from "./allot";

const NONE = { tokens: 0, cost: 0 };
const funds = (more) => ({
  tokenBudget: null,
  costBudget: null,
  spent: NONE,
  reserved: NONE,
  callers: 1,
  ...more,
});
const PRICED = { ...UNKNOWN_PROFILE, maxOutput: 64_000, inputPrice: 4, outputPrice: 10 };

test("a call reserves its input, with a margin, and all that the model can write", () => {
  expect(allot(funds({ costBudget: 5 }), 8000, PRICED)).toEqual({
    maxOutput: 64_000,
    isCapped: false,
    amount: { tokens: 74_000, cost: 0.68 },
  });
});

test.each([
  [{ tokenBudget: 12_000 }, 2000],
  [{ costBudget: 0.29, spent: { tokens: 0, cost: 0.125 } }, 12_500],
  [{ tokenBudget: 110_000, callers: 4 }, 25_000],
])("with %j its output is capped", (more, maxOutput) => {
  const allotted = allot(funds(more), 8000, PRICED);
  expect(allotted.isCapped).toBe(true);
  expect(allotted.maxOutput).toBeCloseTo(maxOutput, -1);
});

test("it waits for other calls only if their end could make room", () => {
  const reserved = { tokens: 5000, cost: 0 };
  expect(allot(funds({ tokenBudget: 20_000, reserved }), 8000, PRICED)).toMatchObject({ isPassing: true });
  expect(allot(funds({ tokenBudget: 10_000, reserved }), 8000, PRICED)).toMatchObject({ isPassing: false });
});

test("calls without a price take turns under a cost budget", () => {
  const { amount } = allot(funds({ costBudget: 2 }), 8000, UNKNOWN_PROFILE);
  expect(allot(funds({ costBudget: 2, reserved: amount }), 8000, UNKNOWN_PROFILE).isPassing).toBe(true);
});

test("however many calls ask, what they are allotted stays within the budget", () => {
  for (let budget = 1000; budget < 3e6; budget *= 1.7) {
    const reserved = { ...NONE };
    const limits = { tokenBudget: Math.round(budget), costBudget: budget / 150_000 };
    for (let call = 1; call <= 20; call++) {
      const allotted = allot(funds({ ...limits, reserved, callers: 20 }), 300 * call, PRICED);
      if (allotted instanceof Shortfall) continue;
      reserved.tokens += allotted.amount.tokens;
      reserved.cost += allotted.amount.cost;
    }
    expect(reserved.tokens).toBeLessThanOrEqual(limits.tokenBudget);
    expect(reserved.cost).toBeLessThanOrEqual(limits.costBudget + 1e-9);
  }
});
