import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { tokensSpent } from "@/lib/runs/machine/budget";
import type { Budget } from "@/lib/runs/schemas";
import type { ExperimentRow } from "../experiment-row";
import type { Estimate, Spend } from "../schemas";
import { totalOf } from "../spend";
import { sum } from "../statistics/sum";
import { UNSETTLED } from "./arm-runs";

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
  const _sum = { tokens: true, cost: true } as const;
  const runs = await db().experimentRun.aggregate({ where: { experimentId: id }, _sum });
  const votes = await db().experimentVote.aggregate({ where: { pair: { experimentId: id } }, _sum });
  const open = await db().run.findMany({
    where: { trial: { experimentId: id, status: UNSETTLED } },
    select: { inputTokens: true, cachedTokens: true, outputTokens: true, cost: true },
  });
  const { tokens, cost } = totalOf([
    ...[runs, votes].map((part) => ({ tokens: part._sum.tokens ?? 0, cost: part._sum.cost ?? 0 })),
    ...open.map((run) => ({ tokens: tokensSpent(run), cost: run.cost ?? 0 })),
  ]);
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
