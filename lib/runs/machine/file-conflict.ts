import { db } from "@/lib/core/db/client";
import { findDocument } from "@/lib/projects/documents/read-documents";
import type { LoadedTask } from "@/lib/projects/tasks/load-task";
import type { TaskModel } from "@/lib/tfw/types";
import type { RunRow } from "../run-row";
import type { Snapshot } from "../snapshot";

/** What someone else has done since the run began, in the place where a stage's file is to go. */
export async function findFileConflict(run: RunRow, snapshot: Snapshot, task: LoadedTask, path: string) {
  const exists = task.documents.some((document) => document.path === path);
  const isTheirs = exists && (await changedByOthers(run, snapshot, path));
  return {
    theirs: isTheirs ? await findDocument(run.projectId, path) : null,
    finishedWith: await finishedByOthers(run, snapshot, task),
  };
}

/** The RES, whatever its name, with which someone else has finished the run's iteration. */
export async function finishedByOthers(run: RunRow, snapshot: Snapshot, { iterations }: TaskModel) {
  const result = iterations.find(({ number }) => number === run.iteration)?.resPath;
  return result && (await changedByOthers(run, snapshot, result)) ? result : null;
}

async function changedByOthers(run: RunRow, { bases }: Snapshot, path: string): Promise<boolean> {
  const document = await db().document.findFirst({
    where: { projectId: run.projectId, path, deletedAt: null, revisions: { none: { runId: run.id } } },
    select: { revision: true },
  });
  return !!document && !bases.some((base) => base.path === path && base.revision === document.revision);
}

/** Whether a file says the same as a stage's text, whatever its line ends. */
export const isSameText = (file: string, text: string) => plain(file) === plain(text);

const plain = (text: string) => text.replaceAll("\r\n", "\n").trim();
