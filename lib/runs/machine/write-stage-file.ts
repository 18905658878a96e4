import type { Author } from "@/lib/auth/actor";
import { db } from "@/lib/db/client";
import { lockingDocuments } from "@/lib/documents/write-documents";
import { isAppError } from "@/lib/errors";
import { stageTitle } from "@/lib/swarms/stages";
import { loadTask } from "@/lib/tasks/load-task";
import { locate } from "@/lib/tfw/locate";
import type { TaskModel } from "@/lib/tfw/types";
import type { Stage } from "../run-row";
import type { LockedRun } from "./locked-run";
import { writeToTask } from "./write-to-task";

/** Makes a stage's text the task's file. If it cannot, it returns why, and the text stays with the run. */
export function writeStageFile(run: LockedRun, stage: Stage, text: string, author: Author) {
  const { row } = run;
  return lockingDocuments({ id: row.projectId }, async (): Promise<string | undefined> => {
    const { material } = await run.snapshot();
    const task = await loadTask(row.projectId, row.task.key);
    stage.path = movedTo(task.folder, stage.path);
    const taken = (await finishedByOthers(run, task)) ?? (await changedByOthers(run, stage.path));
    if (taken)
      return `Not written to the task, because someone else has changed ${taken} since the run began.`;

    const provenance = {
      author,
      origin: "run",
      runId: row.id,
      note: `${stageTitle(stage.id)}, by ${stage.model}`,
    } as const;
    const files = [{ path: stage.path, content: text }];
    try {
      const problem = await writeToTask(
        task,
        { files, iteration: material.iteration, options: run.options },
        provenance,
      );
      run.log({ type: "file.written", stage: stage.id, path: stage.path });
      return problem;
    } catch (error) {
      if (isAppError(error, "invalid")) return error.message;
      throw error;
    }
  });
}

/** The task's folder may have moved since the run began. */
function movedTo(folder: string | null, path: string): string {
  const { taskFolder } = locate(path);
  return taskFolder && folder ? folder + path.slice(taskFolder.length) : path;
}

/** The RES, whatever its name, with which someone else has finished the run's iteration. */
export async function finishedByOthers(run: LockedRun, { iterations }: TaskModel) {
  const result = iterations.find(({ number }) => number === run.row.iteration)?.resPath;
  return result ? changedByOthers(run, result) : undefined;
}

async function changedByOthers(run: LockedRun, path: string): Promise<string | undefined> {
  const { bases } = await run.snapshot();
  const document = await db().document.findFirst({
    where: {
      projectId: run.row.projectId,
      path,
      deletedAt: null,
      revisions: { none: { runId: run.row.id } },
    },
    select: { revision: true },
  });
  const isAsFound = bases.some((base) => base.path === path && base.revision === document?.revision);
  return document && !isAsFound ? path : undefined;
}
