import { SYSTEM } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import type { ExperimentRun } from "@/lib/core/db/generated/client";
import { cancelRun } from "@/lib/runs/cancel-run";
import { queueAttempt, withoutFaults } from "@/lib/runs/machine/attempts";
import { tokensSpent } from "@/lib/runs/machine/budget";
import { changeRun } from "@/lib/runs/machine/change-run";
import { EXPERIMENT_SHORT } from "@/lib/runs/machine/experiment-funds";
import { changeBudget } from "@/lib/runs/set-budget";
import { createRun } from "@/lib/runs/start/create-run";
import { loadSetup, type ExperimentRow } from "../experiment-row";
import { diagnoseRun } from "./diagnose-run";
import { measureOutputs, measureQuotations } from "./measure-outputs";

/** An entry is `held` while its run waits for the experiment's budget to be raised. */
export const UNSETTLED = { in: ["running", "held"] };

/** An entry that a fault has blocked goes on in the run that it has, so no finished stage is paid for twice. */
export async function startArmRun(experiment: ExperimentRow, entry: ExperimentRun): Promise<void> {
  const runId = (await retryBlockedRun(entry)) ?? (await createArmRun(experiment, entry));
  await db().experimentRun.update({
    where: { id: entry.id },
    // While its run is open, the budget counts what the run has used.
    data: { status: "running", runId, error: null, tokens: 0, cost: null },
  });
}

async function retryBlockedRun({ runId }: ExperimentRun) {
  if (!runId) return;
  const untouched = { none: { attempts: { some: { by: { not: null } } } } };
  if (!(await db().run.count({ where: { id: runId, status: "failed", stages: untouched } }))) {
    // The run was cancelled or retried by hand, so it is no longer the arm's own work.
    await db().run.deleteMany({ where: { id: runId, purpose: "experiment" } });
    return;
  }
  await changeRun(runId, async (run) => {
    for (const stage of run.row.stages.filter(({ status }) => status === "failed")) {
      if (stage.flow.each) run.setStatus(stage, "running");
      else {
        const { prompt, progress } = await run.latestAttempt(stage);
        await queueAttempt(run, stage, { reason: "retry", prompt, progress: withoutFaults(progress) });
      }
    }
  });
  return runId;
}

/** Null without its task, which then blocks the entry. A task that was deleted and brought back has its key again. */
async function createArmRun(experiment: ExperimentRow, entry: ExperimentRun): Promise<string | null> {
  const { projectId, plan, starterId, starterName } = experiment;
  const { taskId, snapshot, options } = await loadSetup(entry);
  const arm = plan.arms[entry.arm];
  const task = await db().task.findFirst({
    where: { projectId, OR: [{ id: taskId }, { key: entry.task }] },
    select: { id: true },
  });
  if (!arm || !task) return null;
  const { id } = await createRun({
    project: { id: projectId },
    starter: { userId: starterId, name: starterName },
    purpose: "experiment",
    model: arm.model,
    swarmVersion: arm.swarmVersion || null,
    options,
    taskId: task.id,
    snapshot,
  });
  return id;
}

/** Lets a run that waits for the experiment's budget ask again, within its swarm's own limits. */
export async function releaseArmRun(entry: ExperimentRun): Promise<void> {
  const { tokens = null, cost = null } = (await loadSetup(entry)).options.settings.limits;
  if (entry.runId) await changeRun(entry.runId, (run) => changeBudget(run, { tokens, cost }));
  await db().experimentRun.update({ where: { id: entry.id }, data: { status: "running" } });
}

/** Holds each entry whose run waits for the experiment's budget, and settles the others that go no further. */
export async function settleEndedRuns(experimentId: string): Promise<void> {
  const ended = await db().experimentRun.findMany({
    where: {
      experimentId,
      status: UNSETTLED,
      OR: [
        { runId: null },
        { run: { endedAt: { not: null } } },
        { status: "running", run: { status: "waiting" } },
      ],
    },
  });
  for (const entry of ended) {
    const short = { runId: entry.runId ?? "", waitingFor: "budget", message: EXPERIMENT_SHORT };
    if (!(await db().runStage.count({ where: short }))) await settleArmRun(entry);
    else await db().experimentRun.update({ where: { id: entry.id }, data: { status: "held" } });
  }
}

/** Records a run's result. Nobody attends an experiment's run, so a waiting one is cancelled. */
export async function settleArmRun(entry: ExperimentRun, status?: "stopped"): Promise<void> {
  const run = entry.runId
    ? await db().run.findUnique({
        where: { id: entry.runId },
        omit: { snapshot: true },
        include: { stages: { orderBy: { position: "asc" } } },
      })
    : null;
  const ending = status && run?.status !== "done" ? { status } : await diagnoseRun(run);
  if (run && !run.endedAt) await cancelRun(SYSTEM, run.id);
  if (entry.status === "held") await releaseArmRun(entry);
  const { snapshot } = await loadSetup(entry);
  await db().experimentRun.update({
    where: { id: entry.id },
    data: {
      ...measureOutputs(snapshot, run?.stages ?? []),
      ...(run && (await measureQuotations(run.id))),
      ...ending,
      tokens: run ? tokensSpent(run) : 0,
      cost: run?.cost,
      seconds: run && (await secondsAtWork(run.id)),
    },
  });
}

/** Without the time that it was queued, held or lost to a fault. Stages that ran at once count once. */
async function secondsAtWork(runId: string): Promise<number> {
  const attempts = await db().attempt.findMany({
    where: { runId, OR: [{ status: "done" }, { hitLimit: true }] },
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
