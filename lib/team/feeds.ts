import { toPage } from "@/lib/core/api/contract";
import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { wordFilters } from "@/lib/core/db/like";
import type { Prisma } from "@/lib/core/db/generated/client";
import { requireTask } from "@/lib/projects/tasks/load-task";
import type * as contracts from "./contracts";
import { describeActivities } from "./describe-activities";

async function newestFirst(
  where: Prisma.ActivityWhereInput,
  { cursor, limit }: { cursor?: string; limit: number },
) {
  const rows = await db().activity.findMany({
    where: { ...where, ...(cursor && { id: { lt: Number(cursor) } }) },
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  return toPage(await describeActivities(rows), limit, ({ id }) => `${id}`);
}

export const listTaskActivity: UseCase<typeof contracts.listTaskActivity> = async ({ project }, input) => {
  const task = await requireTask(project.id, input.task);
  // A mention has its comment in the feed already.
  return newestFirst({ taskId: task.id, type: { not: "comment.mentioned" } }, input);
};

export const listAuditLog: UseCase<typeof contracts.listAuditLog> = async (_, input) => {
  const words = wordFilters(input.q).map((has) => ({
    OR: [{ actorName: has }, { summary: has }, { type: has }],
  }));
  const { items, nextCursor } = await newestFirst({ AND: words }, input);
  const members = await db().user.findMany({
    where: { id: { in: items.flatMap(({ actorId }) => actorId ?? []) }, removedAt: null },
  });
  const emails = new Map<string | null, string>(members.map(({ id, email }) => [id, email]));
  return {
    items: items.map((item) => ({ ...item, actorEmail: emails.get(item.actorId) ?? null })),
    nextCursor,
  };
};
