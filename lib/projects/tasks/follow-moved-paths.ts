import { db } from "@/lib/core/db/client";
import { locate } from "@/lib/tfw/locate";

/** The activity of a move. Its data names the folder that was left, which is how stale copies are recognised. */
export const TASK_RELOCATED = "task.relocated";

/** A move's folders. Moves that the first release recorded have neither. */
type Relocation = { from?: string; to?: string };

/** For those of the paths that lie in a folder which their task has left: the path that such a file has today. */
export async function followMovedPaths(projectId: string, paths: string[]): Promise<Map<string, string>> {
  const places = paths.map((path) => ({ path, ...locate(path) }));
  const tasks = await loadMovedTasks(projectId, [...new Set(places.flatMap(({ taskKey }) => taskKey ?? []))]);
  const moved = new Map<string, string>();
  for (const { path, taskKey, taskFolder } of places) {
    const task = tasks.get(taskKey ?? "");
    if (!task?.folder || !taskFolder || !path.startsWith(`${taskFolder}/`)) continue;
    // After a move that does not say where it started, any other folder may be the one that was left.
    const wasLeft = task.moves.some(({ from = taskFolder }) => from === taskFolder);
    if (wasLeft && taskFolder !== task.folder && !task.inUse.has(taskFolder))
      moved.set(path, task.folder + path.slice(taskFolder.length));
  }
  return moved;
}

async function loadMovedTasks(projectId: string, keys: string[]) {
  const tasks = await db().task.findMany({ where: { projectId, key: { in: keys } }, select: { id: true } });
  const activities = await db().activity.findMany({
    where: { taskId: { in: tasks.map(({ id }) => id) }, type: TASK_RELOCATED },
    select: { taskId: true, data: true },
    orderBy: { id: "asc" },
  });
  const moved = await db().task.findMany({
    where: { id: { in: activities.flatMap(({ taskId }) => taskId ?? []) } },
    include: { documents: { where: { deletedAt: null }, select: { path: true } } },
  });
  return new Map(
    moved.map(({ id, key, folder, documents }) => {
      const moves = activities.filter(({ taskId }) => taskId === id).map(({ data }) => data as Relocation);
      const inUse = new Set(documents.map(({ path }) => locate(path).taskFolder));
      return [key, { moves, inUse, folder: folder ?? moves.at(-1)?.to }];
    }),
  );
}
