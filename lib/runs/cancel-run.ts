import type { Author } from "@/lib/core/actor";
import { AppError } from "@/lib/core/errors";
import { announce, titleOf } from "./machine/announce";
import { endAttempt, latestAttempt } from "./machine/attempts";
import { changeRun } from "./machine/change-run";
import { getRun } from "./read-runs";

/** Files whose gates have passed stay in the task, and the next run of the iteration goes on from them. */
export async function cancelRun(author: Author, runId: string) {
  await changeRun(runId, async (run) => {
    if (run.row.status === "cancelled") return;
    if (run.row.status === "done") throw new AppError("conflict", "The run has finished already.");
    for (const stage of run.row.stages.filter(({ status }) => status !== "done")) {
      const attempt = stage.attempt ? await latestAttempt(stage) : undefined;
      if (attempt && !attempt.endedAt) await endAttempt(run, attempt, { status: "cancelled" });
      run.setStatus(stage, "cancelled");
    }
    await announce(run, author, "run.cancelled", `cancelled ${titleOf(run.row)}`);
  });
  return getRun(runId);
}
