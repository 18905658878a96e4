import { isAppError } from "@/lib/core/errors";
import { LimitReached, ModelError } from "@/lib/models/call/model-error";
import { UNKNOWN_PROFILE, type ModelProfile } from "@/lib/models/call/types";
import { log } from "@/lib/core/log";
import { LiveOutput } from "../log/live-output";
import { Shortfall } from "../machine/allot";
import { startAttempt } from "../machine/attempts";
import { mayHaveBudget, reserve, unpriced, waitForBudget } from "../machine/budget";
import { saveWithoutLock } from "../machine/change-run";
import { takeFault, takeOver, takeShortfall, WORKER_STOPPED, type Fault } from "../machine/faults";
import { tokensOf } from "@/lib/swarms/compose/measure";
import { LockedRun, type SpareJob } from "../machine/locked-run";
import { promptOf, type Composed } from "../machine/prompts";
import { expectedOf, takeReply } from "../machine/replies";
import { addSpent } from "../machine/spent";
import { powersOf } from "../purposes";
import { runnerOf } from "../runners";
import { askRunner, type Work } from "./ask-runner";
import { heldIn, Lease, type Held } from "./lease";
import { Meter } from "./meter";
import { PutOffFiles } from "./put-off-files";

/**
 * The job that runs an attempt, and then each that follows from it while no other is waiting for a worker.
 * Safe to repeat: an attempt that has started once is never started again.
 */
export async function runAttempts(first: string, shutdown: AbortSignal): Promise<void> {
  for (let next = await find(first); next;) next = await runAttempt(next, shutdown);
}

async function find(id: string): Promise<Held | undefined> {
  const run = await LockedRun.peekAt(id);
  return run && heldIn(run, id);
}

/** `seen` is the run as this worker last read or saved it. Returns the attempt to go on with. */
async function runAttempt(seen: Held, shutdown: AbortSignal): Promise<Held | undefined> {
  const { run, stage, attempt } = seen;
  const { model } = attempt;
  if (!model) return;
  // A model that cannot be used any more fails in the call, where that is shown on the stage.
  const known = runnerOf(model).profile?.(model);
  const [found, snapshot] = await Promise.all([known?.catch(() => undefined), run.snapshot()]);
  const profile = found ?? UNKNOWN_PROFILE;
  const composed = await promptOf(run, stage, attempt.prompt, profile.contextWindow);
  const lease = new Lease(attempt, snapshot);
  try {
    const started =
      (await startAtOnce(seen, composed)) ??
      (await lease.whileOpen((held) => start(held, profile, composed)));
    return started && (await perform(lease, { ...started, model, profile }, shutdown));
  } finally {
    lease.release();
  }
}

/** An attempt that has nothing to reserve or take over needs no lock to start, unless its run has changed meanwhile. */
async function startAtOnce(seen: Held, composed: Composed) {
  const { run, stage, attempt } = seen;
  if (attempt.status === "running" || stage.waitingFor || mayHaveBudget(run.row)) return undefined;
  const work = await begin(seen, composed, true);
  return (await saveWithoutLock(run)) ? work : undefined;
}

async function start(held: Held, profile: ModelProfile, composed: Composed) {
  const { run, stage, attempt } = held;
  if (attempt.status === "running") return void (await takeOver(run, stage, attempt));
  if (stage.waitingFor) return;
  const input = attempt.progress.nextInput ?? tokensOf(composed.prompt);
  const cleared = input > 0 && !powersOf(run.row).playsFiles && (await reserve(run, attempt, input, profile));
  if (cleared instanceof Shortfall) return void (await waitForBudget(run, stage, attempt, cleared));
  return begin(held, composed, cleared === undefined);
}

async function begin({ run, stage, attempt }: Held, { prompt, stored }: Composed, isUnlimited: boolean) {
  startAttempt(run, attempt, attempt.prompt ?? stored);
  run.setStatus(stage, "running");
  run.filesCanWait = true;
  return { attempt, prompt, isUnlimited, run: run.row, expected: await expectedOf(run, stage) };
}

async function perform(lease: Lease, work: Work, shutdown: AbortSignal) {
  const meter = new Meter(work.profile);
  const live = new LiveOutput(work.attempt, () => lease.lose());
  const files = new PutOffFiles(work.run, lease);
  const signal = AbortSignal.any([shutdown, lease.signal]);
  const outcome = await askRunner(lease, work, { meter, live, files, signal }).then(
    (reply) => ({ reply }),
    (error: unknown) => ({ error }),
  );
  await files.leave();
  live.stopWriting();

  async function end({ run, stage, attempt }: Held) {
    for (const event of live.rest(attempt.logged)) run.log(event);
    addSpent(run, attempt, meter.spent);
    if ("reply" in outcome && !lease.signal.aborted) {
      const flags = [...(outcome.reply.flags ?? []), ...unpriced(run.row, meter.spent)];
      return takeReply(run, stage, attempt, { ...outcome.reply, flags });
    }
    if ("reply" in outcome) attempt.progress = { ...attempt.progress, nextInput: 0 };
    if (signal.aborted || "reply" in outcome) return takeFault(run, stage, attempt, WORKER_STOPPED);
    if (outcome.error instanceof Shortfall) return takeShortfall(run, stage, attempt, outcome.error);
    return takeFault(run, stage, attempt, faultOf(outcome.error));
  }

  const job: SpareJob = { attempt: work.attempt.id };
  const run = await lease.insist(async (held) => {
    if (!shutdown.aborted) held.run.spareJob = job;
    await end(held);
    return held.run;
  });
  if (lease.signal.aborted && meter.spent.usage) await lease.addLateSpend(meter.spent);
  if (!job.next) return undefined;
  // There is no `run` if the connection broke as the change was committed.
  return run ? heldIn(run, job.next) : find(job.next);
}

function faultOf(error: unknown): Fault {
  if (error instanceof LimitReached) return { status: "failed", message: error.message, hitLimit: true };
  if (error instanceof ModelError) return { status: "failed", message: error.message, retry: error.retry };
  if (isAppError(error)) return { status: "failed", message: error.message };
  log.error("A stage failed unexpectedly", { error });
  return {
    status: "failed",
    message: "The stage failed unexpectedly. The server's log says why.",
    retry: {},
  };
}
