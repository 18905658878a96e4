import { UNKNOWN_PROFILE, type ModelProfile } from "@/lib/models/call/types";
import { tokensOf } from "@/lib/swarms/compose/measure";
import { Shortfall } from "../machine/allot";
import { startAttempt } from "../machine/attempts";
import { mayHaveBudget, reserve, waitForBudget } from "../machine/budget";
import { draftChange } from "../machine/change-run";
import { takeOver } from "../machine/faults";
import { promptOf, type Composed } from "../machine/prompts";
import { expectedOf } from "../machine/replies";
import { powersOf } from "../purposes";
import { runnerOf } from "../runners";
import type { Work } from "./ask-runner";
import { Lease, leaveToLock, type Held } from "./lease";

/** How long the end of one attempt waits for the prompt of the next, so that one write stores both. */
const SHARE_WRITE_MS = 50;

/** An attempt that this worker has started. Release its lease. */
export interface Started {
  lease: Lease;
  work: Work;
}

interface Ready extends Composed {
  model: string;
  profile: ModelProfile;
}

/**
 * Composes an attempt's prompt and starts it: in one statement, or else under the run's lock. `seen` is the run as this
 * worker last read or changed it. If the end of the attempt before is only drafted in it, give `endUnderLock`, which
 * takes over where the draft cannot be stored.
 */
export async function start(seen: Held, endUnderLock?: () => Promise<Started | undefined>) {
  const lease = new Lease(seen.attempt, seen.run);
  const preparing = prepare(seen);
  let work: Work | undefined;
  try {
    const stored = await storeAtOnce(seen, await (endUnderLock ? ifSoon(preparing) : preparing));
    if (!stored && endUnderLock) return await endUnderLock();
    work =
      stored?.work ??
      (await preparing.then((ready) => lease.whileOpen((held) => startUnderLock(held, ready))));
    return work && { lease, work };
  } finally {
    if (!work) lease.release();
  }
}

/** Stores what is drafted, with the attempt's start if that is ready and needs no lock. Undefined if nothing was stored. */
async function storeAtOnce(seen: Held, ready?: Ready): Promise<{ work?: Work } | undefined> {
  const draft = await draftChange(seen.run, async () =>
    ready && needsNoLock(seen) ? { work: await begin(seen, ready, true) } : {},
  );
  return draft && (await seen.run.saveIfUnchanged().catch(leaveToLock)) ? draft : undefined;
}

async function prepare({ run, stage, attempt }: Held): Promise<Ready> {
  const { model } = attempt;
  if (!model) throw new Error("An attempt without a model was given to a worker.");
  const finding = profileOrUnknown(model);
  const window = finding.then(({ contextWindow }) => contextWindow);
  const composed = await promptOf(run, stage, attempt.prompt, window);
  return { model, profile: await finding, ...composed };
}

/** A model that cannot be used any more fails in the call, where that is shown on the stage. */
const profileOrUnknown = async (model: string) =>
  (await runnerOf(model)
    .profile?.(model)
    .catch(() => undefined)) ?? UNKNOWN_PROFILE;

/** Undefined if it takes longer, or fails. */
function ifSoon(preparing: Promise<Ready>) {
  return new Promise<Ready | undefined>((resolve) => {
    const timer = setTimeout(resolve, SHARE_WRITE_MS, undefined);
    void preparing.then(resolve, () => resolve(undefined)).then(() => clearTimeout(timer));
  });
}

/** Whether it has nothing to take over or to reserve. */
const needsNoLock = ({ run, stage, attempt }: Held) =>
  attempt.status !== "running" && !stage.waitingFor && !mayHaveBudget(run.row);

async function startUnderLock(held: Held, ready: Ready) {
  const { run, stage, attempt } = held;
  if (attempt.status === "running") return void (await takeOver(run, stage, attempt));
  if (stage.waitingFor) return;
  const input = attempt.progress.nextInput ?? tokensOf(ready.prompt);
  const cleared =
    input > 0 && !powersOf(run.row).playsFiles && (await reserve(run, attempt, input, ready.profile));
  if (cleared instanceof Shortfall) return void (await waitForBudget(run, stage, attempt, cleared));
  return begin(held, ready, cleared === undefined);
}

async function begin(
  { run, stage, attempt }: Held,
  { stored, ...ready }: Ready,
  isUnlimited: boolean,
): Promise<Work> {
  startAttempt(run, attempt, attempt.prompt ?? stored);
  run.setStatus(stage, "running");
  run.filesCanWait = true;
  return { ...ready, attempt, isUnlimited, run: run.row, expected: await expectedOf(run, stage) };
}
