import { db, transaction } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { profileOf } from "@/lib/models/model-profile";
import { Shortfall } from "@/lib/runs/machine/allot";
import { allotInExperiment, experimentFunds } from "@/lib/runs/machine/experiment-funds";
import type { Budget } from "@/lib/runs/schemas";
import type { ExperimentRow } from "../experiment-row";
import type { Estimate, Spend } from "../schemas";
import { sum } from "../statistics/sum";

export function budgetColumns(budget: Budget | undefined, estimate: Estimate) {
  if (budget?.cost && estimate.cost === null)
    throw new AppError(
      "invalid",
      "budget: a model has no known price, so a budget in dollars would stop nothing. Set one in tokens, or give the price under Settings, Models.",
    );
  return { tokenBudget: budget?.tokens ?? null, costBudget: budget?.cost ?? null };
}

/** What the runs, also those under way, and the judges have used. */
export async function spendOf({ id, estimate }: ExperimentRow): Promise<Spend> {
  const { tokens, cost } = (await experimentFunds(id)).spent;
  return { tokens, cost: estimate.cost === null ? null : cost };
}

/** What a finished run has used on average, tool calls included. Undefined before the first. */
export async function meanOfRuns({ id }: ExperimentRow): Promise<Spend | undefined> {
  const { _avg } = await db().experimentRun.aggregate({
    where: { experimentId: id, status: "done" },
    _avg: { tokens: true, cost: true },
  });
  return _avg.tokens === null ? undefined : { tokens: _avg.tokens, cost: _avg.cost };
}

/** Whether anything is left after these amounts, spent or set aside for runs under way. */
export const hasBudgetLeft = ({ tokenBudget, costBudget }: ExperimentRow, ...amounts: Spend[]) =>
  sum(amounts.map(({ tokens }) => tokens)) < (tokenBudget ?? Infinity) &&
  sum(amounts.map(({ cost }) => cost ?? 0)) < (costBudget ?? Infinity);

export const UNRESERVED = { reservedTokens: 0, reservedCost: 0 };

/** Sets aside what both calls of a verdict may use, and returns the most output for each. Undefined without a budget. */
export async function reserveVerdict(
  { id, tokenBudget, costBudget }: ExperimentRow,
  vote: { pairId: string; judge: string },
  inputOfEach: number,
): Promise<number | Shortfall | undefined> {
  if (!(tokenBudget ?? costBudget)) return undefined;
  const profile = await profileOf(vote.judge);
  const ofBoth = { ...profile, maxOutput: profile.maxOutput && 2 * profile.maxOutput };
  return transaction(async () => {
    // An earlier try of this verdict may have left its reservation behind.
    await db().experimentVote.updateMany({ where: vote, data: UNRESERVED });
    const allotted = await allotInExperiment(id, 2 * inputOfEach, ofBoth);
    if (allotted instanceof Shortfall) return allotted;
    const { tokens, cost } = allotted.amount;
    await db().experimentVote.updateMany({
      where: vote,
      data: { reservedTokens: tokens, reservedCost: cost },
    });
    return Math.floor(allotted.maxOutput / 2);
  });
}
