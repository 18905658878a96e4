import { SYSTEM, type Author } from "@/lib/core/actor";
import { isPutOff } from "../instances";
import { powersOf } from "../purposes";
import type { Stage } from "../run-row";
import { announceStop } from "./announce";
import type { LockedRun } from "./locked-run";
import { writeStageFile } from "./write-stage-file";
import { isUnstarted } from "./scheduler";

/**
 * Ends a stage whose gate has passed. If the task cannot take its file, the stage waits for a person instead.
 * `replacing` is the revision of someone else's file that a person has seen and chosen to write over.
 */
export async function finishStage(
  run: LockedRun,
  stage: Stage,
  file: string,
  by: Author,
  replacing?: number,
) {
  const { refusal, warning } = powersOf(run.row).writesToTask
    ? await writeStageFile(run, stage, file, by, replacing)
    : {};
  if (!refusal) return run.setStatus(stage, "done", { message: warning });
  const isNews = stage.waitingFor !== "file";
  const isInUse = run.row.stages.some(
    (other) => other.attempt && !stage.flow.loop && other.after.includes(stage.id),
  );
  const message = isInUse ? `${refusal} A later stage has begun with the run's own text.` : refusal;
  run.setStatus(stage, "waiting", { waitingFor: "file", message });
  if (isNews) await announceStop(run, stage, "run.paused");
}

/**
 * Whether the file of a stage that passes its gate may be put off until the next stage's request has left. If someone
 * else has written in the task, it is written first, since a person may have to choose what the next stage gets.
 */
export const mayPutOffFile = ({ row, hasSpareJob, othersHaveWritten }: LockedRun) =>
  hasSpareJob && powersOf(row).writesToTask && !othersHaveWritten && row.stages.some(isUnstarted);

/** Ends a stage that passed its gate in what has turned out to be its loop's last round, or whose file was put off. */
export async function finishProvisional(run: LockedRun, stage: Stage): Promise<void> {
  stage.provisional = false;
  await finishStage(run, stage, await run.fileOf(stage), SYSTEM);
}

/** Writes the files that have been put off, in the order of their stages. */
export async function finishPutOff(run: LockedRun): Promise<void> {
  for (const stage of run.row.stages.filter(isPutOff)) await finishProvisional(run, stage);
}
