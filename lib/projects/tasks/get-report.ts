import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { toReport } from "@/lib/tfw/report";
import type { DocumentFacts, TaskModel } from "@/lib/tfw/types";
import type * as contracts from "./contracts";
import { eachTask } from "./load-task";

/** The same report that `inspect` makes of the exported folder. */
export const getReport: UseCase<typeof contracts.getReport> = async ({ project }) => {
  const tasks: TaskModel[] = [];
  const listed = await query<{ id: string }>`
    SELECT id FROM "Task" WHERE "projectId" = ${project.id} AND "boardRow" IS NOT NULL`;
  const onBoard = new Set(listed.map(({ id }) => id));
  for await (const { documents, checks, restsOn, ...task } of eachTask(project.id))
    if (documents.length || onBoard.has(task.id)) tasks.push(task);

  const others = await db().document.findMany({
    where: { projectId: project.id, taskId: null, deletedAt: null },
    select: { facts: true },
  });
  return toReport(
    tasks,
    others.flatMap(({ facts }) => (facts as DocumentFacts).warnings),
  );
};
