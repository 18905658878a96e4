import { recordActivity } from "@/lib/accounts/record-activity";
import type { ProjectContext, UseCase } from "@/lib/core/api/operation";
import { db, transaction } from "@/lib/core/db/client";
import type { Task } from "@/lib/core/db/generated/client";
import { routes } from "@/lib/core/routes";
import type * as contracts from "./contracts";
import { requireTask } from "./load-task";

export const TASK_RESTORED = "task.restored";

export const archiveTask: UseCase<typeof contracts.archiveTask> = (context, input) =>
  transaction(async () => {
    const task = await requireTask(context.project.id, input.task);
    await setArchived(context, task, input.archived ? new Date() : null);
    return {};
  });

/** Null restores the task. One that is already as asked stays as it is. */
export async function setArchived(
  { actor, project }: ProjectContext,
  { id, key }: Pick<Task, "id" | "key">,
  archivedAt: Date | null,
): Promise<void> {
  const { count } = await db().task.updateMany({
    where: { id, archivedAt: archivedAt ? null : { not: null } },
    data: { archivedAt },
  });
  if (count)
    await recordActivity(actor, {
      type: archivedAt ? "task.archived" : TASK_RESTORED,
      summary: `${archivedAt ? "archived" : "restored"} ${key}`,
      href: routes.task(project.slug, key),
      projectId: project.id,
      taskId: id,
    });
}
