import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import type { StoredTask } from "../load-task";

/** A task that no file mentions any more is archived if it has a history, and forgotten otherwise. */
export async function retireTasks(stored: StoredTask[]): Promise<void> {
  const tasks = stored.filter(({ row, task }) => !task.documents.length && !row.boardRow);
  if (!tasks.length) return;
  const id = { in: tasks.map(({ row }) => row.id) };
  await db().searchEntry.deleteMany({ where: { id } });
  // A task that is locked has a run or a thread on its way, which the deletion would not see.
  const free = await query<{ id: string }>`
    SELECT id FROM "Task" WHERE id = ANY(${id.in}::text[]) FOR UPDATE SKIP LOCKED`;
  await db().task.deleteMany({
    where: {
      id: { in: free.map((task) => task.id) },
      documents: { none: {} },
      runs: { none: {} },
      threads: { none: {} },
    },
  });
  await db().task.updateMany({ where: { id, archivedAt: null }, data: { archivedAt: new Date() } });
}

/** An archived task that had no files and now has some is back in use. */
export async function reviveTasks(stored: StoredTask[]): Promise<void> {
  const tasks = stored.filter(({ row, task }) => row.archivedAt && !row.folder && task.folder);
  if (tasks.length)
    await db().task.updateMany({
      where: { id: { in: tasks.map(({ row }) => row.id) } },
      data: { archivedAt: null },
    });
}
