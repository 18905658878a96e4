import type { Stage } from "../run-row";
import { announceStop } from "./announce";
import { endAttempt, queueAttempt, type Attempt } from "./attempts";
import type { LockedRun } from "./locked-run";

const MAX_FAULTS = 4;
const FIRST_WAIT_MS = 1000;

export interface Fault {
  status: "failed" | "interrupted";
  message: string;
  /** Given if another attempt may work, with the wait that was asked for. */
  retry?: { afterMs?: number };
  hitLimit?: boolean;
}

/** Ends the attempt, whose output then feeds nothing. The same prompt is tried again a few times if that may help. */
export async function takeFault(run: LockedRun, stage: Stage, attempt: Attempt, fault: Fault): Promise<void> {
  const { status, message, retry, hitLimit } = fault;
  await endAttempt(run, attempt, { status, error: message, hitLimit });
  const faults = attempt.progress.faults + 1;
  if (!retry || faults >= MAX_FAULTS)
    return failStage(run, stage, retry ? `${message} That was try ${faults} of ${MAX_FAULTS}.` : message);

  const waitMs = retry.afterMs ?? FIRST_WAIT_MS * 3 ** (faults - 1) * (1 + Math.random() / 4);
  const when = waitMs < 500 ? "now" : `in ${Math.round(waitMs / 1000)} s`;
  await queueAttempt(
    run,
    stage,
    { reason: "retry", prompt: attempt.prompt, progress: { ...attempt.progress, faults } },
    { runAt: new Date(Date.now() + waitMs), message: `${message} Trying again ${when}.` },
  );
}

async function failStage(run: LockedRun, stage: Stage, message: string): Promise<void> {
  run.setStatus(stage, "failed", { message });
  await announceStop(run, stage, "run.failed");
}
