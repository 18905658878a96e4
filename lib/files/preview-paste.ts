import type { UseCase } from "@/lib/api/operation";
import { db } from "@/lib/db/client";
import { baseName } from "@/lib/documents/path-rules";
import { AppError } from "@/lib/errors";
import { loadTask, type LoadedTask } from "@/lib/tasks/load-task";
import { keyOfTaskFolder } from "@/lib/tasks/move-task-folder";
import { placeNewTask } from "@/lib/tasks/new-task-files";
import { fileNameFor, identify, type Identity } from "@/lib/tfw/identify";
import { readDocument } from "@/lib/tfw/read-document";
import { belongsToIteration } from "@/lib/tfw/types";
import type * as contracts from "./contracts";

type Placing = Omit<Identity, "taskKey">;

export const previewPaste: UseCase<typeof contracts.previewPaste> = async ({ project }, input) => {
  const said = identify(input.text);
  const kind = input.kind ?? said.kind;
  const what = {
    kind,
    iteration: belongsToIteration(kind) ? (input.iteration ?? said.iteration ?? 1) : null,
  };
  const facts = readDocument("pasted.md", input.text, kind);
  const named = input.task?.trim() || said.taskKey;
  if (!named) return { ...what, facts, task: null, isNewTask: false, path: null, baseRevision: 0 };

  const known = await db().task.findFirst({
    where: { projectId: project.id, key: { in: [named, named.toUpperCase()] } },
  });
  const task = known && (await loadTask(project.id, known.key));
  const key = task?.key ?? named.toUpperCase();
  const folder = task?.folder ?? placeNewTask(key, task?.title ?? facts.title ?? "").folder;
  if (!task?.folder && keyOfTaskFolder(folder) !== key)
    throw new AppError(
      "invalid",
      `"${named}" is no task of this project, and a new one needs a key like ABC-12.`,
    );

  const path = (task && placeIn(task, what)) ?? freePath(`${folder}/${fileNameFor(what, key)}`, task);
  const baseRevision = task?.documents.find((document) => document.path === path)?.revision ?? 0;
  return { ...what, facts, task: key, isNewTask: !task, path, baseRevision };
};

/** The task's own file of that kind, or a place beside the other files of the iteration, in whatever layout. */
function placeIn(task: LoadedTask, what: Placing): string | null | undefined {
  if (what.kind === "hl") return task.hlPath;
  if (what.kind === "status") return task.statusPath;
  if (what.kind === "iterations") return task.iterationsPath;
  const iteration = task.iterations.find(({ number }) => number === what.iteration);
  if (!iteration) return null;
  const existing =
    what.kind === "res" ? iteration.resPath : iteration.stages.find(({ stage }) => stage === what.kind)?.path;
  return existing ?? `${iteration.folder}/${baseName(fileNameFor(what, task.key))}`;
}

/** Notes never replace earlier notes. */
function freePath(wanted: string, task: LoadedTask | null): string {
  if (baseName(wanted) !== "notes.md") return wanted;
  let path = wanted;
  for (let number = 2; task?.documents.some((document) => document.path === path); number++)
    path = wanted.replace(/\.md$/, `-${number}.md`);
  return path;
}
