import posix from "node:path/posix";
import { recordActivity } from "@/lib/accounts/record-activity";
import type { ProjectContext, UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import type { Task } from "@/lib/core/db/generated/client";
import { findClashes } from "../documents/find-clashes";
import { pathFault } from "../documents/path-rules";
import { readDocuments } from "../documents/read-documents";
import { rereadDocuments } from "../documents/reread-documents";
import { lockingDocuments, writeDocuments } from "../documents/write-documents";
import { AppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import { moveBoardLinks } from "@/lib/tfw/edit/board-links";
import { locate } from "@/lib/tfw/locate";
import type * as contracts from "./contracts";
import { TASK_RELOCATED } from "./follow-moved-paths";
import { requireTask } from "./load-task";

/** The key of the task whose folder this would be. */
export function keyOfTaskFolder(folder: string): string | null {
  if (pathFault(folder)) return null;
  const { taskFolder, taskKey } = locate(`${folder}/status.md`);
  return taskFolder === folder ? taskKey : null;
}

export const moveTaskFolder: UseCase<typeof contracts.moveTaskFolder> = (context, input) =>
  lockingDocuments(context.project, async () => {
    const { folder, moveLinks } = input;
    const task = await requireTask(context.project.id, input.task);
    if (keyOfTaskFolder(folder) !== task.key)
      throw new AppError("invalid", `${folder} would not be read as the folder of ${task.key}.`);
    if (!task.folder || task.folder === folder) return {};
    const obstacle = await moveFiles(context, task, folder);
    if (obstacle) throw new AppError("conflict", `The files of ${task.key} cannot move: ${obstacle}.`);
    if (moveLinks) await relinkTaskBoards(context, task.folder, folder);
    return {};
  });

async function relinkTaskBoards({ actor, project }: ProjectContext, from: string, to: string) {
  const writes = (await readDocuments(project.id, { kind: "board" })).flatMap(({ path, text }) => {
    const home = posix.dirname(`/${path}`);
    const content = moveBoardLinks(text, (link) => {
      const target = posix.resolve(home, link);
      if (!`${target}/`.startsWith(`/${from}/`)) return undefined;
      const moved = `/${to}${target.slice(from.length + 1)}`;
      return (link.startsWith("/") ? moved : posix.relative(home, moved)) + (link.endsWith("/") ? "/" : "");
    });
    return content === text ? [] : { path, content };
  });
  await writeDocuments(project, writes, { author: actor, origin: "edit", note: `Moved ${from} to ${to}` });
}

/**
 * Renames the documents, so that revisions and comments follow; deleted ones too, so that an old copy cannot bring
 * them back. Returns what stands in the way, or null once they have moved.
 */
export async function moveFiles(
  { actor, project }: ProjectContext,
  task: Pick<Task, "id" | "key" | "folder">,
  to: string,
): Promise<string | null> {
  const documents = await db().document.findMany({
    where: { taskId: task.id },
    select: { id: true, path: true, deletedAt: true },
  });
  const byPath = new Map(documents.map((document) => [document.path, document]));
  const moves = documents
    .filter(({ path }) => path.startsWith(`${task.folder}/`))
    .map(({ path, ...rest }) => ({ ...rest, from: path, path: to + path.slice(task.folder?.length) }))
    .filter(({ path, deletedAt }) => !deletedAt || !byPath.has(path));
  const arriving = moves.flatMap(({ path, deletedAt }) => (deletedAt ? [] : path));
  const clashes = await findClashes(project.id, arriving);
  for (const path of arriving) {
    if (byPath.get(path)?.deletedAt === null) return `${to} has files by their names`;
    const fault = pathFault(path) ?? clashes.get(path);
    if (fault) return `${path} cannot be saved, because ${fault}`;
  }

  const rename = (id: string, path: string) =>
    db().document.update({ where: { id }, data: { path, updatedAt: new Date() }, select: { id: true } });
  for (const { id, from, path } of moves) {
    // A deleted file that is in the way changes places with this one, and so keeps its history too.
    const deleted = byPath.get(path);
    if (deleted) await rename(deleted.id, deleted.id);
    await rename(id, path);
    if (deleted) await rename(deleted.id, from);
  }
  if (!moves.length) return null;
  await rereadDocuments(project.id, { taskId: task.id }, actor);
  await recordActivity(actor, {
    type: TASK_RELOCATED,
    summary: `moved the files of ${task.key} to ${to}`,
    href: routes.task(project.slug, task.key, "documents"),
    projectId: project.id,
    taskId: task.id,
    data: { from: task.folder, to },
  });
  return null;
}
