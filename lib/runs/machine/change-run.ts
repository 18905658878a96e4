import { SYSTEM } from "@/lib/core/actor";
import { withoutDatabase } from "@/lib/core/db/client";
import { restartableTransaction } from "@/lib/core/db/outside-locks";
import { enqueue } from "@/lib/core/jobs/queue";
import { hasEnded } from "../standing";
import { COMPACT_AFTER_MS, compactionJob } from "../job-names";
import type { Stage } from "../run-row";
import { announce, announceStop, titleOf } from "./announce";
import { beginStage } from "./begin-stage";
import { finishProvisional } from "./finish-stage";
import { joinItemsOf } from "./join-items";
import { LockedRun, type InHand } from "./locked-run";
import { addRound } from "./rounds";
import { nextMove, statusOf, type Move } from "./scheduler";

/**
 * The way to change a run: one transaction under its lock, which then makes every move that the scheduler
 * finds and stores state and events together. `change` may run more than once, so it changes
 * nothing but the run and the database. Never call it inside itself for the same run.
 */
export function changeRun<Result>(
  id: string,
  change: (run: LockedRun) => Result | Promise<Result>,
  inHand?: InHand,
) {
  return restartableTransaction(async () => {
    const run = await LockedRun.lock(id, inHand);
    const result = await change(run);
    await moveOn(run);
    await run.save();
    return result;
  });
}

/**
 * The same change in memory, to a run that was read without its lock, for `saveIfUnchanged` to store in one statement.
 * Undefined if it needs any other statement: then drop this copy of the run, and use `changeRun`.
 */
export const draftChange = <Result extends object>(run: LockedRun, change: () => Promise<Result>) =>
  withoutDatabase(async () => {
    const result = await change();
    await moveOn(run);
    return result;
  });

async function moveOn(run: LockedRun): Promise<void> {
  for (let move; (move = nextMove(run.row.stages, run.filesCanWait));) await make(run, move);
  await settleStatus(run);
}

async function make(run: LockedRun, move: Move<Stage>): Promise<void> {
  const { stage } = move;
  switch (move.type) {
    case "start":
      return beginStage(run, stage);
    case "skip":
      return run.setStatus(stage, "skipped", { message: move.reason });
    case "follow-items":
      return run.setStatus(stage, move.status, move.status === "waiting" ? { waitingFor: "items" } : {});
    case "join-items":
      return joinItemsOf(run, stage);
    case "repeat":
      return addRound(run, stage);
    case "finish":
      return finishProvisional(run, stage);
    case "strand":
      run.setStatus(stage, "failed", {
        message: "It waits for a stage that will never end, so it cannot start.",
      });
      return announceStop(run, stage, "run.failed");
  }
}

async function settleStatus(run: LockedRun): Promise<void> {
  const { row } = run;
  const status = statusOf(row.stages, row.status);
  if (status === row.status) return;
  row.status = status;
  run.log({ type: "run.status", status });
  row.endedAt = hasEnded(status) ? new Date() : null;
  if (!row.endedAt) return;

  row.claim = null;
  const runAt = new Date(row.endedAt.getTime() + COMPACT_AFTER_MS + 60_000);
  await enqueue(compactionJob, { run: row.id }, { runAt, key: `compact:${row.id}` });
  if (status === "done") await announce(run, SYSTEM, "run.finished", `finished ${titleOf(row)}`);
}
