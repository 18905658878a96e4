import { db } from "@/lib/core/db/client";
import type { Task } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { assembleTask } from "@/lib/tfw/assemble-task";
import type { Check } from "@/lib/tfw/evidence/verdict-citations";
import { locate } from "@/lib/tfw/locate";
import { hasOwnWordForDone, withProjectStatus } from "@/lib/tfw/project-status";
import type { BoardRow, DocumentFacts, RestsOn, TaskModel } from "@/lib/tfw/types";
import { loadParentForKey } from "./load-task-layout";
import { placeNewTask } from "./new-task-files";
import { loadProjectConfig } from "./project-config";
import type { Assumed } from "./summarise-decision";

interface TaskDocument {
  id: string;
  path: string;
  revision: number;
  revisionId: string;
  facts: DocumentFacts;
}

/** A quotation's result, with the revision of the source that it was checked against. */
export type StoredCheck = Check & { revisionId: string | null };

/** What the parser makes of a task's current documents, with what only the board knows. */
export interface LoadedTask extends TaskModel {
  id: string;
  projectId: string;
  archivedAt: Date | null;
  updatedAt: Date;
  documents: TaskDocument[];
  checks: StoredCheck[];
  /** The verdicts under its decision. */
  restsOn: RestsOn[];
}

/** A typed key may lack its capitals, but a key that opens with a date has small letters of its own. */
export const spellingsOfKey = (typed: string) => [typed.trim(), typed.trim().toUpperCase()];

export async function requireTask(projectId: string, key: string): Promise<Task> {
  for (const written of new Set([key, key.toUpperCase()])) {
    const task = await db().task.findUnique({ where: { projectId_key: { projectId, key: written } } });
    if (task) return task;
  }
  throw new AppError("not_found", `There is no task "${key}" in this project.`);
}

export async function loadTask(projectId: string, key: string): Promise<LoadedTask> {
  const [task] = (await loadTasks([await requireTask(projectId, key)])) as [LoadedTask];
  if (task.folder) return task;
  const { folder } = placeNewTask(task.key, task.title, await loadParentForKey(projectId, task.key));
  return { ...task, plannedFolder: folder };
}

/** Many tasks of one project in one query. Keep to a few hundred at a time. */
export async function loadTasks(tasks: Task[]): Promise<LoadedTask[]> {
  const documents = await documentsByTask(tasks);
  const loaded = tasks.map((task) => assemble(task, documents.get(task.id) ?? []));
  const doubtful = loaded.find(hasOwnWordForDone);
  if (!doubtful) return loaded;
  const config = await loadProjectConfig(doubtful.projectId);
  return loaded.map((task) => withProjectStatus(task, config));
}

const PAGE = 250;

/** Every task of a project, archived ones too, in the order of their keys. */
export async function* eachTask(projectId: string): AsyncGenerator<LoadedTask> {
  for (let after = ""; ;) {
    const tasks = await db().task.findMany({
      where: { projectId, sortKey: { gt: after } },
      orderBy: { sortKey: "asc" },
      take: PAGE,
    });
    yield* await loadTasks(tasks);
    const last = tasks[PAGE - 1];
    if (!last) return;
    after = last.sortKey;
  }
}

async function documentsByTask(tasks: Task[]) {
  const rows = await db().document.findMany({
    where: { taskId: { in: tasks.map(({ id }) => id) }, deletedAt: null },
    select: { id: true, taskId: true, path: true, revision: true, revisionId: true, facts: true },
  });
  const byTask = new Map<string | null, TaskDocument[]>(tasks.map(({ id }) => [id, []]));
  // Sorted here, because the order of text differs between databases.
  for (const { taskId, facts, ...row } of rows.sort((a, b) => (a.path < b.path ? -1 : 1)))
    byTask.get(taskId)?.push({ ...row, facts: facts as DocumentFacts });
  return byTask;
}

function assemble(row: Task, documents: TaskDocument[]) {
  const { id, projectId, key, boardRow, archivedAt, updatedAt } = row;
  const checks = row.checks as StoredCheck[];
  const folder = documents[0] ? locate(documents[0].path).taskFolder : null;
  const model = assembleTask({ key, folder, documents, boardRow: boardRow as BoardRow | null, checks });
  const restsOn = model.decision?.restsOn ?? (row.assumed as Assumed | null)?.restsOn ?? [];
  return { ...model, id, projectId, archivedAt, updatedAt, documents, checks, restsOn };
}
