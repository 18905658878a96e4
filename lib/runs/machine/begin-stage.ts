import { db } from "@/lib/core/db/client";
import { rowOf, type Stage } from "../run-row";
import { runnerOf } from "../runners";
import type { StageText } from "../snapshot";
import { addAttempt, endAttempt, logOutput, queueAttempt, startAttempt, type NewAttempt } from "./attempts";
import type { LockedRun } from "./locked-run";
import { firstPrompt } from "./prompts";
import { acceptReply } from "./replies";

/** A stage whose file exists already passes at once. It still gets a prompt, which a shared conversation continues. */
export async function beginStage(run: LockedRun, stage: Stage): Promise<void> {
  const file = (await run.snapshot()).carried.find((carried) => carried.stage === stage.id);
  // A worker composes its own prompt, outside the lock.
  const prompt = !file && runnerOf(stage.model).run ? null : (await firstPrompt(run, stage)).stored;
  if (file) return carryFile(run, stage, { prompt }, file);
  await queueAttempt(run, stage, { reason: "first", prompt });
  const early = await runnerOf(stage.model).takeEarlyReply?.(run.row.id, stage.id);
  if (early) await acceptReply(run, stage.id, early);
}

/** Ends a stage with a text that was written elsewhere, and credits those who wrote it there. */
export async function carryFile(
  run: LockedRun,
  stage: Stage,
  next: Omit<NewAttempt, "reason">,
  { text, writtenBy = [] }: Omit<StageText, "stage">,
): Promise<void> {
  const attempt = await addAttempt(stage, { ...next, reason: "carried" }, null);
  await startAttempt(run, attempt);
  logOutput(run, attempt, text);
  await endAttempt(run, attempt, { status: "done", output: text, writtenBy });
  await db().runStage.updateMany({ where: rowOf(stage), data: { file: text } });
  run.setStatus(stage, "done");
}
