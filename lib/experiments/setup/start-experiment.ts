import type { UseCase } from "@/lib/core/api/operation";
import { db, transaction } from "@/lib/core/db/client";
import { toJson } from "@/lib/runs/snapshot";
import type * as contracts from "../contracts";
import { announce, asExperiment } from "../experiment-row";
import { scheduleAdvance } from "../job-names";
import { subjectsOf } from "../plan";
import { getExperiment } from "../read-experiments";
import { budgetColumns } from "../work/budget";
import { drawSchedule } from "./draw-schedule";
import { estimateOf } from "./estimate-experiment";
import { prepareExperiment } from "./prepare-experiment";

export const startExperiment: UseCase<typeof contracts.startExperiment> = async (context, input) => {
  const { actor, project } = context;
  const prepared = await prepareExperiment(context, input);
  const { plan } = prepared;
  const estimate = await estimateOf(prepared);
  const { runs, pairs } = drawSchedule(plan);
  const setups = prepared.setups.map(({ stages, sources, snapshot, options, ...setup }) => ({
    ...setup,
    snapshot: toJson(snapshot),
    options: toJson(options),
  }));
  const where = plan.tasks.length > 1 ? `${plan.tasks.length} tasks` : subjectsOf(plan).join();
  const arms =
    plan.arms.length > 2 ? `${plan.arms.length} arms` : plan.arms.map(({ label }) => label).join(" against ");

  const experiment = await transaction(async () => {
    const row = await db().experiment.create({
      data: {
        projectId: project.id,
        name: input.name || `${arms} on ${where}`,
        plan: toJson(plan),
        estimate,
        ...budgetColumns(input.budget, estimate),
        starterId: actor.userId,
        starterName: actor.name,
        setups: { createMany: { data: setups } },
        runs: { createMany: { data: runs } },
      },
    });
    await db().experimentPair.createMany({ data: pairs.map((pair) => ({ ...pair, experimentId: row.id })) });
    await db().experimentVote.createMany({
      data: pairs.flatMap(({ id }) =>
        plan.judges.map((judge) => ({ pairId: id, judge, name: judge, isModel: true })),
      ),
    });
    await announce(asExperiment(row), actor, "started", "started");
    await scheduleAdvance(row.id);
    return row.id;
  });
  return getExperiment(context, { experiment });
};
