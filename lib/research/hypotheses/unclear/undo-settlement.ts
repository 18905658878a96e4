import { applyPatch, structuredPatch } from "diff";
import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { findDocument } from "@/lib/projects/documents/read-documents";
import { AppError } from "@/lib/core/errors";
import { readLog, writeLog } from "@/lib/research/space/edit/outcome-log";
import type { LoadedTask } from "@/lib/projects/tasks/load-task";
import { decodeText } from "@/lib/tfw/encoding";
import { addressOf } from "@/lib/tfw/guesses";
import { BY_HAND } from "@/lib/tfw/read/edited-outcomes";
import { changeTask } from "../change-task";
import type * as contracts from "./contracts";
import { nameOf } from "./settle-unclear";
import { findReading, inSpace, tryEdits } from "./try-edits";

export const undoSettlement: UseCase<typeof contracts.undoSettlement> = async (context, input) => {
  await changeTask(context, input, async (draft) => {
    const { task } = draft;
    const name = nameOf(task.key, input);
    const address = addressOf(input);
    const reversals = await Promise.all(input.revisions.map((id) => reverse(task, id)));
    const changes = reversals.filter((change) => change !== undefined);
    // An outcome that was settled in a new row shares that table with others, and the last row takes it away.
    const withoutRow = inSpace(task, input.iteration, (files) => {
      const log = readLog(files);
      const last = log.findLastIndex(({ id, action }) => id === input.id && action === BY_HAND);
      if (last >= 0) writeLog(files, log.toSpliced(last, 1));
    });
    const edits = [...(input.kind === "outcome" ? [withoutRow] : []), () => changes];
    const isUntouched = changes.length === reversals.length && findReading(task, address)?.sure;
    if (!isUntouched || !(await tryEdits(draft, address, ({ sure }) => !sure, edits)))
      throw new AppError("conflict", `${name} has been changed since it was settled, so nothing was undone.`);
    return {
      type: "guess.unsettled",
      summary: `took back the settlement of ${name}`,
      hypothesis: input.kind === "verdict" ? input.id : undefined,
    };
  });
  return {};
};

/** Today's file without what one revision did to it. Undefined if the lines that it wrote are no longer there. */
async function reverse(task: LoadedTask, id: string) {
  const revision = await db().revision.findFirst({
    where: { id, document: { taskId: task.id } },
    include: { document: { select: { path: true } } },
  });
  if (!revision) throw new AppError("not_found", `${task.key} has no revision ${id}.`);
  const { documentId, number, document } = revision;
  const earlier = await db().revision.findFirst({ where: { documentId, number: number - 1 } });
  const current = await findDocument(task.projectId, document.path);
  if (!current) return undefined;
  const [written, replaced] = [revision, earlier].map((one) => (one ? decodeText(one.content).text : ""));
  const patch = structuredPatch("", "", written ?? "", replaced ?? "", "", "", { context: 0 });
  const after = applyPatch(current.text, patch);
  return after === false ? undefined : { path: document.path, before: current.text, after };
}
