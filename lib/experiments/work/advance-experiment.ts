import { SYSTEM } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { enqueue } from "@/lib/core/jobs/queue";
import { announce, changeExperiment, updateExperiment, type ExperimentRow } from "../experiment-row";
import { judgeJob, scheduleAdvance } from "../job-names";
import { judgeablePairs, unvotedPairs } from "../judging/pair-filters";
import { times } from "../spend";
import { settleEndedRuns, startArmRun, UNSETTLED } from "./arm-runs";
import { hasBudgetLeft, meanOfRuns, spendOf, UNRESERVED } from "./budget";

/** Leaves most of the workers to people's own runs. */
const RUNS_AT_ONCE = 8;
const VERDICTS_AT_ONCE = 4;
export const CHECK_EVERY_MS = 500;
/** A verdict that takes longer than this has lost its job, as in a restore. */
const VERDICT_LOST_MS = 30 * 60_000;

export const USED_UP =
  "Its budget is used up, or leaves too little for the longest reply of the next call. Raise it to go on.";

export const NO_OUTCOME = "This counts for no arm: mend it and resume, and that work is done again.";

/** Records the runs that have ended, starts those that room and budget allow, and queues itself again while work remains. */
export async function advanceExperiment(id: string): Promise<void> {
  const found = await db().experiment.findUnique({ where: { id }, select: { projectId: true } });
  if (!found) return;
  await changeExperiment(found.projectId, id, async (experiment) => {
    await settleEndedRuns(id);
    const isRunning = experiment.status === "running" && !(await pauseIfBlocked(experiment));

    // Verdicts come in without this lock. Those that kept others from starting may be gone a moment later.
    const wasBusy = await isBusy(id);
    if (isRunning) await startMore(experiment);
    if (wasBusy || (await isBusy(id))) await scheduleAdvance(id, CHECK_EVERY_MS);
    else if (isRunning || experiment.status === "voting") await conclude(experiment);
  });
}

async function pauseIfBlocked(experiment: ExperimentRow): Promise<boolean> {
  const blocked = await db().experimentRun.findFirst({
    where: { experimentId: experiment.id, status: "blocked" },
    select: { arm: true, error: true },
    orderBy: { position: "asc" },
  });
  if (!blocked) return false;
  const label = experiment.plan.arms[blocked.arm]?.label;
  await pauseFor(experiment, `A run of the arm ${label} could not go on. ${blocked.error} ${NO_OUTCOME}`);
  return true;
}

/** A run that is held counts until its last call has come back. */
const runningRuns = (experimentId: string) =>
  db().experimentRun.count({
    where: { experimentId, status: UNSETTLED, NOT: { status: "held", run: { status: "waiting" } } },
  });

const lostBefore = () => new Date(Date.now() - VERDICT_LOST_MS);

const runningVerdicts = (experimentId: string) =>
  db().experimentVote.count({
    where: { pair: { experimentId }, outcome: null, queuedAt: { gte: lostBefore() } },
  });

const isBusy = async (id: string) => (await runningRuns(id)) + (await runningVerdicts(id)) > 0;

async function startMore(experiment: ExperimentRow): Promise<void> {
  const { id, plan, estimate, tokenBudget, costBudget } = experiment;
  const spent = await spendOf(experiment);
  const measured = await meanOfRuns(experiment);
  const perRun = measured ?? estimate.perRun;
  // The estimate can be far too low, so under a budget only one trial runs until a run's real cost is known.
  const atOnce = !measured && (tokenBudget ?? costBudget) ? plan.arms.length : RUNS_AT_ONCE;
  let running = await runningRuns(id);
  if (!hasBudgetLeft(experiment, spent, times(perRun, running))) return;

  const verdicts = await db().experimentVote.findMany({
    where: {
      pair: judgeablePairs(id),
      outcome: null,
      OR: [{ queuedAt: null }, { queuedAt: { lt: lostBefore() } }],
    },
    select: { pairId: true, judge: true },
    orderBy: { failed: "asc" },
    take: Math.max(0, VERDICTS_AT_ONCE - (await runningVerdicts(id))),
  });
  for (const verdict of verdicts) {
    await db().experimentVote.update({
      where: { pairId_judge: verdict },
      data: { queuedAt: new Date(), ...UNRESERVED },
    });
    await enqueue(judgeJob, verdict);
  }

  // A new run would only wait beside one that the budget holds.
  if (await db().experimentRun.count({ where: { experimentId: id, status: "held" } })) return;
  const queued = await db().experimentRun.findMany({
    where: { experimentId: id, status: "queued" },
    orderBy: { position: "asc" },
    take: Math.max(0, atOnce - running),
  });
  for (const entry of queued)
    if (hasBudgetLeft(experiment, spent, times(perRun, running++))) await startArmRun(experiment, entry);
}

/** Nothing is under way. Whatever is still to do was held back by the budget. */
async function conclude(experiment: ExperimentRow): Promise<void> {
  const { id, plan, status } = experiment;
  const runs = await db().experimentRun.count({
    where: { experimentId: id, status: { in: ["queued", "held"] } },
  });
  const verdicts = await db().experimentVote.count({ where: { pair: judgeablePairs(id), outcome: null } });
  if (runs + verdicts > 0) return pauseFor(experiment, USED_UP);

  if (plan.decidedBy !== "people" || !(await db().experimentPair.count({ where: unvotedPairs(id) }))) {
    await updateExperiment(experiment, { status: "done", endedAt: new Date() });
    await announce(experiment, SYSTEM, "finished", "finished");
  } else if (status !== "voting") {
    await updateExperiment(experiment, { status: "voting" });
    await announce(experiment, SYSTEM, "voting", "waits for votes in");
  }
}

export async function pauseFor(experiment: ExperimentRow, message: string): Promise<void> {
  await updateExperiment(experiment, { status: "paused", message });
  await announce(experiment, SYSTEM, "paused", "paused");
}

/** Wakes every experiment that should be moving, in case its job was lost. */
export async function sweepExperiments(): Promise<void> {
  const moving = await db().experiment.findMany({ where: { status: "running" }, select: { id: true } });
  for (const { id } of moving) await scheduleAdvance(id);
}
