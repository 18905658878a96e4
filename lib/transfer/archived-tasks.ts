import { parse, stringify } from "yaml";
import { z } from "zod";
import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { lockingDocuments } from "@/lib/projects/documents/write-documents";
import { AppError } from "@/lib/core/errors";
import { setArchived, TASK_RESTORED } from "@/lib/projects/tasks/archive-task";
import type * as contracts from "./contracts";

const HEADING =
  "# The tasks that are archived on the board, and since when. An import archives them again.\n";

const listSchema = z.object({ archived: z.record(z.string(), z.iso.datetime()) });

/** The list that an export adds to the files. A task that no file mentions is not exported, and so not listed. */
export async function listArchivedTasks(projectId: string) {
  const tasks = await db().task.findMany({
    where: { projectId, archivedAt: { not: null } },
    include: { _count: { select: { documents: { where: { deletedAt: null } } } } },
    orderBy: { sortKey: "asc" },
  });
  const listed = tasks.filter(({ boardRow, _count }) => boardRow || _count.documents);
  const archived = new Map(listed.map(({ key, archivedAt }) => [key, archivedAt?.toISOString()]));
  return { count: archived.size, text: HEADING + stringify({ archived }) };
}

export const importArchivedTasks: UseCase<typeof contracts.importArchivedTasks> = (context, { text }) =>
  lockingDocuments(context.project, async () => {
    const listed = new Map(Object.entries(readList(text)).map(([key, at]) => [key, new Date(at)]));
    const tasks = await db().task.findMany({
      where: { projectId: context.project.id, key: { in: [...listed.keys()] }, archivedAt: null },
      orderBy: { sortKey: "asc" },
    });
    const restorations = await db().activity.groupBy({
      by: ["taskId"],
      where: { taskId: { in: tasks.map(({ id }) => id) }, type: TASK_RESTORED },
      _max: { createdAt: true },
    });
    const restoredAt = new Map(restorations.map(({ taskId, _max }) => [taskId, _max.createdAt]));

    const archived = [];
    for (const task of tasks) {
      const [at, restored] = [listed.get(task.key), restoredAt.get(task.id)];
      // A list from before someone restored the task is the older copy.
      if (!at || (restored && restored >= at)) continue;
      await setArchived(context, task, at);
      archived.push(task.key);
    }
    return { archived };
  });

function readList(text: string) {
  try {
    return listSchema.parse(parse(text, { schema: "failsafe" })).archived;
  } catch {
    throw new AppError("invalid", "It is not a list of keys and times, as an export writes it.");
  }
}
