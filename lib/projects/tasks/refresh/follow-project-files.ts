import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { saysFinished } from "@/lib/tfw/read/board";
import type { BoardRow } from "@/lib/tfw/types";
import { ensureTasks } from "../ensure-tasks";
import { inChunks, loadStoredTasks } from "../load-task";
import { loadTaskBoards } from "../load-task-boards";
import { loadProjectConfig } from "../project-config";

/** The ids of the tasks that read differently after a change to files of these kinds, which belong to no task. */
export async function followProjectFiles(projectId: string, kinds: Set<string>): Promise<string[]> {
  return [
    ...(kinds.has("board") ? await applyTaskBoard(projectId) : []),
    ...(kinds.has("config") ? await withAnotherStatus(projectId) : []),
  ];
}

/** The tasks whose status reads differently, now that the project declares a word such as COMPLETE, or no longer does. */
async function withAnotherStatus(projectId: string): Promise<string[]> {
  const declaresOne = (await loadProjectConfig(projectId)).statuses.some(({ id }) => saysFinished(id));
  const rows = await db().task.findMany({ where: { projectId }, select: { id: true, status: true } });
  const doubtful = rows.filter(({ status }) => saysFinished(status) || (declaresOne && status === "DONE"));
  const ids: string[] = [];
  for (const chunk of inChunks(doubtful.map(({ id }) => id)))
    for (const { row, task } of await loadStoredTasks(chunk, "outline"))
      if (task.status !== row.status) ids.push(task.id);
  return ids;
}

/** Copies the Task Board's rows onto their tasks, and returns those whose row changed. */
async function applyTaskBoard(projectId: string): Promise<string[]> {
  const rows = new Map<string, BoardRow>();
  for (const board of await loadTaskBoards(projectId))
    for (const row of board.rows) if (!rows.has(row.key)) rows.set(row.key, row);
  await ensureTasks(projectId, [...rows.keys()]);

  // A row that has only moved to another line has not changed.
  const updated = await query<{ id: string }>`
    WITH board AS (SELECT ${JSON.stringify(Object.fromEntries(rows))}::jsonb AS rows)
    UPDATE "Task" SET "boardRow" = board.rows -> key FROM board
    WHERE "projectId" = ${projectId} AND "boardRow" - 'line' IS DISTINCT FROM (board.rows -> key) - 'line'
    RETURNING id`;
  return updated.map(({ id }) => id);
}
