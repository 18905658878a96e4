import { toPage } from "@/lib/core/api/contract";
import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { loadTasks, requireTask } from "@/lib/projects/tasks/load-task";
import { unclearIn } from "@/lib/tfw/guesses";
import type * as contracts from "./contracts";
import { describeUnclear } from "./describe-unclear";

/** A cursor holds how many of a task's items have been listed, and that task's sort key. */
function readCursor(cursor: string | undefined) {
  if (!cursor) return undefined;
  const [, listed, sortKey] = /^(\d{1,6}) (.+)$/s.exec(cursor) ?? [];
  if (!sortKey) throw new AppError("invalid", "cursor: pass the nextCursor of the page before.");
  return { listed: Number(listed), sortKey };
}

export const listUnclear: UseCase<typeof contracts.listUnclear> = async (
  { project },
  { limit, ...input },
) => {
  const cursor = readCursor(input.cursor);
  const rows = await db().task.findMany({
    where: {
      ...(input.task
        ? { id: (await requireTask(project.id, input.task)).id }
        : { projectId: project.id, archivedAt: null }),
      unclearCount: { gt: 0 },
      sortKey: cursor && { lte: cursor.sortKey },
    },
    orderBy: { sortKey: "desc" },
    // Each task has an item, except perhaps the cursor's, and one more item shows that there is a next page.
    take: limit + 2,
  });

  const items: (contracts.UnclearItem & { cursor: string })[] = [];
  for (const [at, task] of (await loadTasks(rows)).entries()) {
    const sortKey = rows[at]?.sortKey;
    const from = cursor && sortKey === cursor.sortKey ? cursor.listed : 0;
    const wanted = unclearIn(task).slice(from, from + limit + 1 - items.length);
    for (const [index, item] of (await describeUnclear(task, wanted)).entries())
      items.push({ ...item, cursor: `${from + index + 1} ${sortKey}` });
  }
  return toPage(items, limit, (item) => item.cursor);
};
