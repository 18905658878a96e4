import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import type * as contracts from "../contracts";
import { announce, changeExperiment, updateExperiment, type ExperimentRow } from "../experiment-row";
import { scheduleAdvance } from "../job-names";
import type { ExperimentStatus } from "../schemas";
import { releaseArmRun, settleArmRun, settleEndedRuns, UNSETTLED } from "./arm-runs";
import { budgetColumns, hasBudgetLeft, spendOf } from "./budget";

function expectStatus({ status }: ExperimentRow, ...allowed: ExperimentStatus[]): void {
  if (!allowed.includes(status))
    throw new AppError("conflict", `The experiment is ${status}, and not ${allowed.join(" or ")}.`);
}

export const pauseExperiment: UseCase<typeof contracts.pauseExperiment> = ({ actor, project }, input) =>
  changeExperiment(project.id, input.experiment, async (experiment) => {
    expectStatus(experiment, "running");
    await updateExperiment(experiment, { status: "paused", message: `${actor.name} paused it.` });
    await announce(experiment, actor, "paused", "paused");
    return {};
  });

export const resumeExperiment: UseCase<typeof contracts.resumeExperiment> = (
  { actor, project },
  { budget, ...input },
) =>
  changeExperiment(project.id, input.experiment, async (experiment) => {
    expectStatus(experiment, "paused");
    const columns = budget && budgetColumns(budget, experiment.estimate);
    if (!hasBudgetLeft({ ...experiment, ...columns }, await spendOf(experiment)))
      throw new AppError("invalid", "budget: that much has been used already. Set a higher one.");
    // A run that has failed since the last step met the fault before it was mended.
    await settleEndedRuns(experiment.id);
    await db().experimentRun.updateMany({
      where: { experimentId: experiment.id, status: "blocked" },
      data: { status: "queued" },
    });
    await updateExperiment(experiment, { ...columns, status: "running", message: null });
    const open = await db().experimentRun.findMany({
      where: { experimentId: experiment.id, status: UNSETTLED },
    });
    for (const entry of open) await releaseArmRun(entry);
    await announce(experiment, actor, "resumed", "resumed");
    await scheduleAdvance(experiment.id);
    return {};
  });

export const stopExperiment: UseCase<typeof contracts.stopExperiment> = ({ actor, project }, input) =>
  changeExperiment(project.id, input.experiment, async (experiment) => {
    expectStatus(experiment, "running", "paused", "voting");
    const running = await db().experimentRun.findMany({
      where: { experimentId: experiment.id, status: UNSETTLED },
    });
    for (const entry of running) await settleArmRun(entry, "stopped");
    await updateExperiment(experiment, { status: "stopped", message: null, endedAt: new Date() });
    await announce(experiment, actor, "stopped", "stopped");
    return {};
  });

/** A deleted experiment stays in the audit log, so an unwelcome result cannot vanish without a trace. */
export const deleteExperiment: UseCase<typeof contracts.deleteExperiment> = ({ actor, project }, input) =>
  changeExperiment(project.id, input.experiment, async (experiment) => {
    expectStatus(experiment, "done", "stopped");
    // A run that was adopted is the task's now.
    await db().run.deleteMany({ where: { purpose: "experiment", trial: { experimentId: experiment.id } } });
    await db().experiment.delete({ where: { id: experiment.id } });
    await announce(experiment, actor, "deleted", "deleted");
    return {};
  });
