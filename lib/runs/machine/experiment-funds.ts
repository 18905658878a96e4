import { db } from "@/lib/core/db/client";
import { queryOne } from "@/lib/core/db/sql";
import { lockName } from "@/lib/core/db/locks";
import type { ModelProfile } from "@/lib/models/call/types";
import { allot, AMPLE_OUTPUT, Shortfall, type Amount, type Funds } from "./allot";

/** The message of a stage that waits for its experiment's budget, and not for its own run's. */
export const EXPERIMENT_SHORT = "The experiment's budget has too little left for this call.";

export const isInExperiment = (run: { purpose: string }) => run.purpose === "experiment";

/** The experiment that a run belongs to, if that has a budget. Its runs and judges all draw on it. */
export async function budgetedExperimentOf(run: {
  id: string;
  purpose: string;
}): Promise<string | undefined> {
  if (!isInExperiment(run)) return undefined;
  const hasBudget = { OR: [{ tokenBudget: { not: null } }, { costBudget: { not: null } }] };
  const entry = await db().experimentRun.findFirst({
    where: { runId: run.id, experiment: hasBudget },
    select: { experimentId: true },
  });
  return entry?.experimentId;
}

/** A stage that asks, with what its run has spent, which may not be stored yet. */
interface Asker {
  runId: string;
  attemptId: string;
  spent: Amount;
}

/** What an experiment's runs and judges have used and reserved. One statement, so that nothing is seen twice or missed. */
export async function experimentFunds(id: string, asker?: Asker): Promise<Funds> {
  return queryOne<Funds>`
    WITH entry AS (
      SELECT * FROM "ExperimentRun" WHERE "experimentId" = ${id}
    ), vote AS (
      SELECT vote.* FROM "ExperimentVote" vote JOIN "ExperimentPair" pair ON pair.id = "pairId" WHERE "experimentId" = ${id}
    ), spent AS (
      SELECT tokens, cost FROM entry UNION ALL SELECT tokens, cost FROM vote
      UNION ALL SELECT ${asker?.spent.tokens ?? 0}::int, ${asker?.spent.cost ?? 0}::float8
      UNION ALL SELECT "inputTokens" + "cachedTokens" + "outputTokens", run.cost FROM entry JOIN "Run" run ON run.id = "runId"
        WHERE entry.status IN ('running', 'held') AND run.id <> ${asker?.runId ?? ""}
    ), reserved AS (
      SELECT "reservedTokens" AS tokens, "reservedCost" AS cost FROM entry JOIN "Attempt" attempt USING ("runId")
        WHERE attempt.status = 'running' AND attempt.id <> ${asker?.attemptId ?? ""}
      UNION ALL SELECT "reservedTokens", "reservedCost" FROM vote WHERE outcome IS NULL AND "queuedAt" IS NOT NULL
    )
    SELECT "tokenBudget", "costBudget", (SELECT count(*)::int + 2 FROM reserved) AS callers,
      (SELECT json_build_object('tokens', sum(tokens), 'cost', coalesce(sum(cost), 0)) FROM spent) AS spent,
      (SELECT json_build_object('tokens', coalesce(sum(tokens), 0), 'cost', coalesce(sum(cost), 0)) FROM reserved) AS reserved
    FROM "Experiment" WHERE id = ${id}`;
}

/**
 * A call's share of an experiment's budget. Store it in the same transaction, which holds the others off.
 * It is never a tight one, because a reply that the budget cut short would count against its arm.
 */
export async function allotInExperiment(id: string, input: number, profile: ModelProfile, asker?: Asker) {
  await lockName(`funds of ${id}`);
  const allotted = allot(await experimentFunds(id, asker), input, profile, AMPLE_OUTPUT);
  const isShort = allotted instanceof Shortfall && !allotted.isPassing;
  return isShort ? new Shortfall(EXPERIMENT_SHORT, input) : allotted;
}
