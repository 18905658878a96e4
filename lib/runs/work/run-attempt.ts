import { isAppError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { LimitReached, ModelError } from "@/lib/models/call/model-error";
import { LiveOutput } from "../log/live-output";
import { Shortfall } from "../machine/allot";
import { unpriced } from "../machine/budget";
import { draftChange } from "../machine/change-run";
import { takeFault, takeShortfall, WORKER_STOPPED, type Fault } from "../machine/faults";
import { LockedRun } from "../machine/locked-run";
import { takeReply } from "../machine/replies";
import type { SpareJob } from "../machine/run-store";
import { isUnstarted } from "../machine/scheduler";
import { addSpent } from "../machine/spent";
import { requireStage } from "../run-row";
import { askRunner, type Work } from "./ask-runner";
import { Journal } from "./journal";
import { heldIn, type Held } from "./lease";
import { Meter } from "./meter";
import { PutOffFiles } from "./put-off-files";
import { start, type Started } from "./start-attempt";

/**
 * The job that runs an attempt, and then each that follows from it while no other is waiting for a worker.
 * Safe to repeat: an attempt that has started once is never started again.
 */
export async function runAttempts(first: string, shutdown: AbortSignal): Promise<void> {
  for (let next = await startById(first); next;)
    next = await perform(next, shutdown).finally(next.lease.release);
}

/** `run` is the attempt's, if this worker has just saved it. */
async function startById(id: string, run?: LockedRun): Promise<Started | undefined> {
  run ??= await LockedRun.peekAt(id);
  const held = run && heldIn(run, id);
  return held?.attempt.model ? start(held) : undefined;
}

/** Gets an attempt's reply and ends it. Returns the attempt that its job goes on with. */
async function perform({ lease, work }: Started, shutdown: AbortSignal): Promise<Started | undefined> {
  const meter = new Meter(work.profile);
  const live = new LiveOutput(work.attempt, () => lease.lose());
  const journal = new Journal(work.attempt.id, { lease, meter, live });
  const files = new PutOffFiles(work.run, lease);
  const signal = AbortSignal.any([shutdown, lease.signal]);
  const outcome = await askRunner(lease, work, { meter, live, journal, files, signal }).then(
    (reply) => ({ reply }),
    (error: unknown) => ({ error }),
  );
  await files.leave();
  live.stopWriting();

  const job: SpareJob = { attempt: work.attempt.id };
  async function end({ run, stage, attempt }: Held): Promise<LockedRun> {
    if (!shutdown.aborted) run.offerJob(job);
    for (const event of live.rest(attempt.logged)) run.log(event);
    addSpent(run, attempt, meter.spent);
    if ("reply" in outcome && !lease.signal.aborted) {
      const flags = [...(outcome.reply.flags ?? []), ...unpriced(run.row, meter.spent)];
      await takeReply(run, stage, attempt, { ...outcome.reply, flags });
    } else if ("reply" in outcome) {
      attempt.progress = { ...attempt.progress, nextInput: 0 };
      await takeFault(run, stage, attempt, WORKER_STOPPED);
    } else if (signal.aborted) await takeFault(run, stage, attempt, WORKER_STOPPED);
    else if (outcome.error instanceof Shortfall) await takeShortfall(run, stage, attempt, outcome.error);
    else await takeFault(run, stage, attempt, faultOf(outcome.error));
    return run;
  }

  async function endUnderLock() {
    // There is no `run` if the connection broke as this change or the draft was committed. `job` then says what follows.
    const run = await lease.insist(end);
    if (lease.signal.aborted && meter.spent.usage) await lease.addLateSpend(meter.spent);
    return job.next ? startById(job.next, run) : undefined;
  }

  const [seen] = await Promise.all([
    "reply" in outcome && leadsStraightOn(work) && lease.peek(),
    journal.answerStored,
  ]);
  const draft = seen && (await draftChange(seen.run, () => end(seen)));
  const next = draft && job.next && heldIn(draft, job.next);
  return next ? start(next, endUnderLock) : endUnderLock();
}

/** Whether the attempt's end is likely to do nothing but start another stage, so that it is worth a try without the lock. */
function leadsStraightOn({ run: { stages }, attempt }: Work): boolean {
  const { gate, item } = requireStage(stages, attempt.stageId);
  return gate !== "human" && !item && stages.some(isUnstarted);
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
