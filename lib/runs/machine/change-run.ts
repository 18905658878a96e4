import { SYSTEM } from "@/lib/core/actor";
import { restartableTransaction } from "@/lib/core/db/outside-locks";
import { enqueue } from "@/lib/core/jobs/queue";
import { hasEnded, type RunStatus } from "../events";
import { COMPACT_AFTER_MS, compactionJob } from "../job-names";
import type { Stage } from "../run-row";
import type { Snapshot } from "../snapshot";
import { announce, titleOf } from "./announce";
import { beginStage } from "./begin-stage";
import { LockedRun } from "./locked-run";

/**
 * The only way to change a run: one transaction under its lock, which then starts every stage that has become
 * ready and stores state and events together. `change` may run more than once, so it changes
 * nothing but the run and the database. Never call it inside itself for the same run. A caller that
 * has the run's snapshot saves the time of reading it under the lock.
 */
export function changeRun<Result>(
  id: string,
  change: (run: LockedRun) => Result | Promise<Result>,
  snapshot?: Snapshot,
) {
  return restartableTransaction(async () => {
    const run = await LockedRun.lock(id, snapshot);
    const result = await change(run);
    for (let stage; (stage = run.row.stages.find((candidate) => isReady(run, candidate)));)
      await beginStage(run, stage);
    await settleStatus(run);
    await run.save();
    return result;
  });
}

const isReady = (run: LockedRun, { status, attempt, after }: Stage) =>
  status === "queued" && !attempt && after.every((id) => run.stage(id).status === "done");

/** A failed stage fails the run only once nothing else can go on. */
function statusOf({ row }: LockedRun): RunStatus {
  const any = (status: RunStatus) => row.stages.some((stage) => stage.status === status);
  if (any("cancelled")) return "cancelled";
  if (any("running")) return "running";
  if (row.stages.some(({ status, attempt }) => status === "queued" && attempt))
    return row.status === "queued" ? "queued" : "running";
  if (any("waiting")) return "waiting";
  return any("failed") ? "failed" : "done";
}

async function settleStatus(run: LockedRun): Promise<void> {
  const { row } = run;
  const status = statusOf(run);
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
