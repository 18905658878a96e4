import { db } from "@/lib/db/client";
import { rowOf, type Stage } from "../run-row";
import { runnerOf } from "../runners";
import { addAttempt, endAttempt, logOutput, queueAttempt, startAttempt } from "./attempts";
import type { LockedRun } from "./locked-run";
import { firstPrompt } from "./prompts";
import { acceptReply } from "./replies";

/** A stage whose file exists already passes at once. It still gets a prompt, which a shared conversation continues. */
export async function beginStage(run: LockedRun, stage: Stage): Promise<void> {
  const prompt = await firstPrompt(run, stage);
  const file = (await run.snapshot()).carried.find((carried) => carried.stage === stage.id)?.text;
  if (file === undefined) {
    await queueAttempt(run, stage, { reason: "first", prompt });
    const early = await runnerOf(stage.model).takeEarlyReply?.(run.row.id, stage.id);
    if (early) await acceptReply(run, stage.id, early);
    return;
  }

  const attempt = await addAttempt(stage, { reason: "carried", prompt }, null);
  await startAttempt(run, attempt);
  logOutput(run, attempt, file);
  await endAttempt(run, attempt, { status: "done", output: file });
  await db().runStage.updateMany({ where: rowOf(stage), data: { file } });
  run.setStatus(stage, "done");
}
