import { db } from "@/lib/core/db/client";
import type { Runner } from "../runner";
import { IN_EDITOR } from "@/lib/runs/schemas";

/** The stage runs from a bundle in someone's editor, which may be ahead of the board's gates. */
export const inEditor: Runner = {
  id: IN_EDITOR,
  inEditor: true,
  async takeEarlyReply(runId, stage) {
    const report = await db().outsideReport.findFirst({ where: { runId, stage }, orderBy: { id: "desc" } });
    if (!report) return undefined;
    await db().outsideReport.deleteMany({ where: { runId, stage } });
    const by = { userId: report.reporterId, name: report.reporterName };
    return { text: report.text, by, reported: report.context };
  },
};
