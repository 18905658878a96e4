import { db } from "@/lib/core/db/client";
import { query, sql, type Sql } from "@/lib/core/db/sql";
import { columns } from "@/lib/core/db/columns";
import { Prisma, type Task } from "@/lib/core/db/generated/client";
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

/** A task as its documents read now, beside its row as it was last derived from them. */
export interface StoredTask {
  row: Task;
  task: LoadedTask;
}

/** An outline leaves out the hypotheses and verdicts of the RES files, which are most of a large task. */
type Depth = "whole" | "outline";

/** A typed key may lack its capitals, but a key that opens with a date has small letters of its own. */
export const spellingsOfKey = (typed: string) => [typed.trim(), typed.trim().toUpperCase()];

export async function requireTask(projectId: string, key: string): Promise<Task> {
  for (const written of new Set([key, key.toUpperCase()])) {
    const task = await db().task.findUnique({ where: { projectId_key: { projectId, key: written } } });
    if (task) return task;
  }
  throw noSuchTask(key);
}

const noSuchTask = (key: string) => new AppError("not_found", `There is no task "${key}" in this project.`);

export async function loadTask(projectId: string, key: string, depth: Depth = "whole"): Promise<LoadedTask> {
  const where = sql`"projectId" = ${projectId} AND key IN (${key}, ${key.toUpperCase()})`;
  const found = await selectTasks(where, depth);
  const task = (found.find(({ row }) => row.key === key) ?? found[0])?.task;
  if (!task) throw noSuchTask(key);
  if (task.folder) return task;
  const { folder } = placeNewTask(task.key, task.title, await loadParentForKey(projectId, task.key));
  return { ...task, plannedFolder: folder };
}

/** How many tasks are loaded at a time. */
const CHUNK = 250;

export function* inChunks(ids: string[]) {
  for (let at = 0; at < ids.length; at += CHUNK) yield ids.slice(at, at + CHUNK);
}

/** Tasks of one project, in the order of these ids. Many ids go through `inChunks`. */
export async function loadStoredTasks(ids: string[], depth: Depth = "whole"): Promise<StoredTask[]> {
  if (!ids.length) return [];
  const found = await selectTasks(sql`id = ANY(${ids}::text[])`, depth);
  const byId = new Map(found.map((stored) => [stored.row.id, stored]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export const loadTasks = async (tasks: Pick<Task, "id">[]): Promise<LoadedTask[]> =>
  (await loadStoredTasks(tasks.map(({ id }) => id))).map(({ task }) => task);

/** Every task of a project, archived ones too, in the order of their keys. */
export async function* eachTask(projectId: string): AsyncGenerator<LoadedTask> {
  const tasks = await db().task.findMany({
    where: { projectId },
    select: { id: true },
    orderBy: { sortKey: "asc" },
  });
  for (const ids of inChunks(tasks.map(({ id }) => id)))
    for (const { task } of await loadStoredTasks(ids)) yield task;
}

const COLUMNS = columns(Prisma.TaskScalarFieldEnum);
const FACTS: Record<Depth, Sql> = {
  whole: sql`facts`,
  outline: sql`CASE WHEN kind = 'res' THEN facts - 'hypotheses' ELSE facts END`,
};

async function selectTasks(where: Sql, depth: Depth = "whole"): Promise<StoredTask[]> {
  const rows = await query<Task & { documents: TaskDocument[] | null }>`
    SELECT ${COLUMNS}, (
      SELECT json_agg(document) FROM (
        SELECT id, path, revision, "revisionId", ${FACTS[depth]} AS facts FROM "Document"
        WHERE "taskId" = "Task".id AND "deletedAt" IS NULL
      ) document
    ) AS documents
    FROM "Task" WHERE ${where}`;
  const stored = rows.map(({ documents, ...row }) => ({
    row,
    // Sorted here, because the order of text differs between databases.
    task: assemble(row, documents?.sort((a, b) => (a.path < b.path ? -1 : 1)) ?? []),
  }));
  const doubtful = stored.find(({ task }) => hasOwnWordForDone(task));
  if (!doubtful) return stored;
  const config = await loadProjectConfig(doubtful.row.projectId);
  return stored.map(({ row, task }) => ({ row, task: withProjectStatus(task, config) }));
}

function assemble(row: Task, documents: TaskDocument[]) {
  const { id, projectId, key, boardRow, archivedAt, updatedAt } = row;
  const checks = row.checks as StoredCheck[];
  const folder = documents[0] ? locate(documents[0].path).taskFolder : null;
  const model = assembleTask({ key, folder, documents, boardRow: boardRow as BoardRow | null, checks });
  const restsOn = model.decision?.restsOn ?? (row.assumed as Assumed | null)?.restsOn ?? [];
  return { ...model, id, projectId, archivedAt, updatedAt, documents, checks, restsOn };
}
