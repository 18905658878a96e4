import { SYSTEM } from "@/lib/auth/actor";
import { db } from "@/lib/db/client";
import type { ExperimentRun } from "@/lib/db/generated/client";
import { cancelRun } from "@/lib/runs/cancel-run";
import { tokensSpent } from "@/lib/runs/machine/budget";
import { changeRun } from "@/lib/runs/machine/change-run";
import type { Budget } from "@/lib/runs/schemas";
import { changeBudget } from "@/lib/runs/set-budget";
import { createRun } from "@/lib/runs/start/create-run";
import { loadSetup, type ExperimentRow } from "../experiment-row";
import { measureOutputs } from "./measure-outputs";

/** An entry is `held` while its run waits for the experiment's budget to be raised. */
export const UNSETTLED = { in: ["running", "held"] };

export async function startArmRun(experiment: ExperimentRow, entry: ExperimentRun): Promise<void> {
  const { taskId, snapshot, options } = await loadSetup(entry);
  const arm = experiment.plan.arms[entry.arm];
  // Without its task it gets no run, and so is settled as failed.
  const runId =
    arm && (await db().task.count({ where: { id: taskId } }))
      ? await createRun({
          project: { id: experiment.projectId },
          starter: { userId: experiment.starterId, name: experiment.starterName },
          purpose: "experiment",
          model: arm.model,
          swarmVersion: arm.swarmVersion,
          options,
          taskId,
          snapshot,
        })
      : null;
  await db().experimentRun.update({ where: { id: entry.id }, data: { status: "running", runId } });
}

/** With a budget of one token, the run finishes the calls under way and pauses before its next. */
export const holdArmRun = (entry: ExperimentRun) => limitArmRun(entry, "held", { tokens: 1, cost: null });

/** Gives the run its swarm's own limits back. */
export async function releaseArmRun(entry: ExperimentRun): Promise<void> {
  const { tokens = null, cost = null } = (await loadSetup(entry)).options.settings.limits;
  await limitArmRun(entry, "running", { tokens, cost });
}

async function limitArmRun({ id, runId }: ExperimentRun, status: "held" | "running", budget: Budget) {
  if (runId) await changeRun(runId, (run) => changeBudget(run, budget));
  await db().experimentRun.update({ where: { id }, data: { status } });
}

/** Takes down a run's result. Nobody attends it, so one that is not over, such as at its swarm's limit, is cancelled. */
export async function settleArmRun(entry: ExperimentRun, status?: "stopped"): Promise<void> {
  const run = entry.runId
    ? await db().run.findUnique({
        where: { id: entry.runId },
        omit: { snapshot: true },
        include: { stages: true },
      })
    : null;
  if (run && !run.endedAt) await cancelRun(SYSTEM, run.id);
  if (entry.status === "held") await releaseArmRun(entry);
  const done = run?.status === "done";
  const why = run?.stages.find(({ message, status }) => message && status !== "done")?.message;
  const { snapshot } = await loadSetup(entry);
  await db().experimentRun.update({
    where: { id: entry.id },
    data: {
      ...measureOutputs(snapshot, new Map(run?.stages.map(({ id, file }) => [id, file]))),
      status: done ? "done" : (status ?? "failed"),
      error: done || status ? null : (why ?? (run ? "The run was cancelled." : "The task was deleted.")),
      tokens: run ? tokensSpent(run) : 0,
      cost: run?.cost,
      seconds: run && (await secondsAtWork(run.id)),
    },
  });
}

/** Without the time that it was queued or held. Stages that ran at once count once. */
async function secondsAtWork(runId: string): Promise<number> {
  const attempts = await db().attempt.findMany({
    where: { runId },
    select: { startedAt: true, endedAt: true },
    orderBy: { startedAt: "asc" },
  });
  let [total, countedTo] = [0, 0];
  for (const { startedAt, endedAt } of attempts) {
    if (!startedAt || !endedAt || +endedAt <= countedTo) continue;
    total += +endedAt - Math.max(+startedAt, countedTo);
    countedTo = +endedAt;
  }
  return total / 1000;
}
