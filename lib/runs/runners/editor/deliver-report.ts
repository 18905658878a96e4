import { db } from "@/lib/core/db/client";
import type { OutsideReport } from "@/lib/core/db/generated/client";
import { latestAttempt, queueAttempt } from "@/lib/runs/machine/attempts";
import { changeRun } from "@/lib/runs/machine/change-run";
import { acceptReply } from "@/lib/runs/machine/replies";
import { submittedFile } from "@/lib/runs/machine/tidy-reply";
import type { Stage } from "@/lib/runs/run-row";

export type Report = Omit<OutsideReport, "id" | "runId" | "createdAt">;

/** Gives a report to its stage, or holds it until the run gets there. False if that stage takes no more. */
export function deliverReport(runId: string, report: Report): Promise<boolean> {
  return changeRun(runId, async (run) => {
    const stage = run.stage(report.stage);
    const by = { userId: report.reporterId, name: report.reporterName };
    if (stage.status === "queued") {
      await db().outsideReport.deleteMany({ where: { runId, stage: stage.id } });
      await db().outsideReport.create({ data: { ...report, runId } });
      return true;
    }
    if (stage.waitingFor !== "reply") {
      // A hook and the coordinator may both report the same output.
      if (await hasOutput(stage, report.text)) return true;
      if (stage.waitingFor !== "gate") return false;
      // The output was revised in the editor. As a new attempt it needs new approvals.
      const { prompt } = await latestAttempt(stage);
      await queueAttempt(run, stage, { reason: "revision", prompt, by });
    }
    await acceptReply(run, stage.id, { text: report.text, by, reported: report.context });
    return true;
  });
}

const plain = (text: string) => text.replaceAll("\r\n", "\n").trim();

async function hasOutput({ runId, id }: Stage, text: string): Promise<boolean> {
  const attempts = await db().attempt.findMany({ where: { runId, stageId: id }, select: { output: true } });
  return attempts.some(({ output }) => plain(output) === plain(submittedFile(text)));
}
