import { toPage } from "@/lib/core/api/contract";
import type { ProjectContext, UseCase } from "@/lib/core/api/operation";
import type { Actor } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import type * as contracts from "./contracts";
import { asExperiment, requireEnded, requireExperiment, type ExperimentRow } from "./experiment-row";
import { findJudging, isBlind, isJudging } from "./judging/blindness";
import { judgeablePairs, unvotedPairs } from "./judging/pair-filters";
import { countToJudge } from "./judging/vote";
import { buildReport } from "./report/build-report";
import { loadPairs, type Pair } from "./report/load-pairs";
import { isOver } from "./schemas";
import { sum } from "./statistics/sum";
import { spendOf } from "./work/budget";

const withReport = async (actor: Actor, experiment: ExperimentRow) => ({
  ...experiment,
  report:
    isOver(experiment.status) && !(await isJudging(actor, experiment))
      ? buildReport(experiment, await loadPairs(experiment))
      : null,
});

export const listExperiments: UseCase<typeof contracts.listExperiments> = async (
  { actor, project },
  { cursor, limit },
) => {
  const rows = await db().experiment.findMany({
    where: { projectId: project.id, id: { lt: cursor } },
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  const { items, nextCursor } = toPage(rows, limit, ({ id }) => id);
  return { items: await Promise.all(items.map((row) => withReport(actor, asExperiment(row)))), nextCursor };
};

export async function getExperiment({ actor, project }: ProjectContext, input: { experiment: string }) {
  const experiment = await requireExperiment(project.id, input.experiment);
  const { id, plan } = experiment;
  const blind = isBlind(actor, experiment);
  const runs = await db().experimentRun.groupBy({
    by: ["status", "error"],
    where: { experimentId: id },
    _count: true,
    orderBy: { error: "asc" },
  });
  const failures = runs
    .filter(({ status }) => status === "failed")
    .map(({ error, _count }) => ({ message: error ?? "", runs: _count }));
  const judgeable = await db().experimentPair.count({ where: judgeablePairs(id) });
  const unvoted = await db().experimentPair.count({ where: unvotedPairs(id) });
  const verdicts = await db().experimentVote.count({
    where: { pair: { experimentId: id }, isModel: true, outcome: { not: null } },
  });
  // Until its runs end, a pair is expected to need judging.
  const expected = await db().experimentPair.count({
    where: { experimentId: id, first: { status: { not: "failed" } }, second: { status: { not: "failed" } } },
  });
  return {
    ...(await withReport(actor, experiment)),
    budget: { tokens: experiment.tokenBudget, cost: experiment.costBudget },
    spend: await spendOf(experiment),
    progress: {
      runs: {
        done: sum(
          runs.filter(({ status }) => status === "done" || status === "failed").map(({ _count }) => _count),
        ),
        total: experiment.estimate.runs,
      },
      verdicts: { done: verdicts, total: expected * plan.judges.length },
      votes: { done: judgeable - unvoted, total: expected },
    },
    failures,
    blind,
    judging: (await findJudging(experiment)).map(({ name }) => name),
    toJudge: await countToJudge(actor, experiment),
  };
}

export const listExperimentPairs: UseCase<typeof contracts.listExperimentPairs> = async (
  { actor, project },
  input,
) => {
  const experiment = await requireEnded(project.id, input.experiment);
  if (isBlind(actor, experiment))
    throw new AppError(
      "forbidden",
      "This shows which arm made which output. Reveal the arms first, which ends your voting.",
    );
  const sideOf = (run: Pair["first"]) => ({
    ...run,
    arm: experiment.plan.arms[run.arm]?.label ?? "",
    run: run.runId,
  });
  return {
    items: (await loadPairs(experiment)).map((pair) => ({
      ...pair,
      first: sideOf(pair.first),
      second: sideOf(pair.second),
    })),
  };
};
