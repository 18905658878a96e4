import { recordActivity } from "@/lib/accounts/record-activity";
import type { UseCase } from "@/lib/core/api/operation";
import { visibleProjects } from "@/lib/accounts/auth/access";
import type { Actor } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import type { Prisma, Project, Task } from "@/lib/core/db/generated/client";
import { lockingDocuments, writeDocuments } from "../documents/write-documents";
import { changePeople } from "@/lib/accounts/accounts";
import type { updateMe } from "@/lib/accounts/contracts";
import { MEMBER_RENAMED, renameSelf, userIdOf } from "@/lib/accounts/profile";
import { routes } from "@/lib/core/routes";
import { loadTask } from "./load-task";
import { loadTaskState } from "./status-rules";
import { statusWrites } from "./update-task";

/**
 * A task names its owner in its Markdown, so a new name is written there too. That changes the spelling and
 * not who owns the task, so it is done whatever the person's role.
 */
export const renameOwner: UseCase<typeof updateMe> = ({ actor }, { name }) =>
  changePeople(async () => {
    // Read again, because another tab may have renamed them since this request was let in.
    const user = await db().user.findUniqueOrThrow({ where: { id: userIdOf(actor) } });
    const before = { ...actor, name: user.name };
    const tasks = name === user.name ? [] : await tasksOf(before, user.createdAt);
    const namesakes = await db().task.findMany({ where: { owner: name }, select: { id: true } });
    const me = await renameSelf(before, name, { namesakeTasks: namesakes.map(({ id }) => id) });
    for (const task of tasks) await rewriteOwner(task, before, name);
    return me;
  });

/** A name in a file may be someone else's: a former member's, or that of a person who was never on the board. */
async function tasksOf(actor: Actor, joinedAt: Date) {
  const { name, userId } = actor;
  const renaming = await db().activity.findFirst({
    where: { type: MEMBER_RENAMED, actorId: userId },
    orderBy: { id: "desc" },
  });
  const { namesakeTasks = [] } = (renaming?.data ?? {}) as { namesakeTasks?: string[] };
  const hadNamesake = (await db().user.count({ where: { name, removedAt: { not: null } } })) > 0;
  const named = await db().task.findMany({ where: { owner: name }, select: { id: true } });
  const assignments = await db().activity.findMany({
    where: {
      taskId: { in: named.map(({ id }) => id) },
      createdAt: { gte: renaming?.createdAt ?? joinedAt },
      OR: [
        { type: { in: ["task.created", "task.assigned"] } },
        { type: "task.moved", summary: { endsWith: ` to ${name}` } },
      ],
    },
    select: { taskId: true },
  });
  const assignedSince: Prisma.TaskWhereInput = {
    id: { in: assignments.flatMap(({ taskId }) => taskId ?? []) },
  };
  const undisputed: Prisma.TaskWhereInput = { id: { notIn: namesakeTasks }, project: visibleProjects(actor) };
  return db().task.findMany({
    where: { owner: name, OR: hadNamesake ? [assignedSince] : [assignedSince, undisputed] },
    include: { project: true },
    orderBy: [{ projectId: "asc" }, { sortKey: "asc" }],
  });
}

function rewriteOwner({ project, key }: Task & { project: Project }, before: Actor, name: string) {
  return lockingDocuments(project, async () => {
    const task = await loadTask(project.id, key);
    if (task.owner !== before.name) return;
    const author = { ...before, name };
    const summary = `put their new name on ${key}, in place of ${before.name}`;
    const writes = await statusWrites(task, await loadTaskState(task), { owner: name, time: new Date() });
    await writeDocuments(project, writes, {
      author,
      origin: "edit",
      note: summary,
    });
    await recordActivity(author, {
      type: "task.assigned",
      summary,
      href: routes.task(project.slug, key),
      projectId: project.id,
      taskId: task.id,
      data: { status: task.status, previousStatus: task.status },
    });
  });
}
