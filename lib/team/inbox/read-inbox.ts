import { toPage } from "@/lib/core/api/contract";
import type { Context, UseCase } from "@/lib/core/api/operation";
import { visibleProjects } from "@/lib/accounts/auth/access";
import type { Actor } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import type { Prisma } from "@/lib/core/db/generated/client";
import type * as contracts from "../contracts";
import { describeActivities } from "../describe-activities";
import { announceInboxes, GATE_WAITING } from "./topic";

const FILTERS = { all: {}, unread: { readAt: null }, gates: { type: GATE_WAITING } };

/** Access is checked on reading, so an item goes when its project is closed to the reader. */
async function itemsOf(actor: Actor): Promise<Prisma.InboxItemWhereInput> {
  const projects = await db().project.findMany({ where: visibleProjects(actor), select: { id: true } });
  return {
    userId: actor.userId ?? "",
    OR: [
      { projectId: { in: projects.map(({ id }) => id) } },
      ...(actor.projectId ? [] : [{ projectId: null }]),
    ],
  };
}

export const listInbox: UseCase<typeof contracts.listInbox> = async ({ actor }, { show, cursor, limit }) => {
  const items = await db().inboxItem.findMany({
    where: {
      ...(await itemsOf(actor)),
      ...FILTERS[show],
      ...(cursor && { activityId: { lt: Number(cursor) } }),
    },
    orderBy: { activityId: "desc" },
    take: limit + 1,
  });
  const unread = new Map(items.map(({ activityId, readAt }) => [activityId, !readAt]));
  const activities = await db().activity.findMany({
    where: { id: { in: [...unread.keys()] } },
    orderBy: { id: "desc" },
  });
  const entries = (await describeActivities(activities)).map((entry) => ({
    ...entry,
    unread: !!unread.get(entry.id),
  }));
  return toPage(entries, limit, ({ id }) => `${id}`);
};

export async function countInbox({ actor }: Context) {
  const mine = await itemsOf(actor);
  return {
    unread: await db().inboxItem.count({ where: { ...mine, ...FILTERS.unread } }),
    gates: await db().inboxItem.count({ where: { ...mine, ...FILTERS.gates } }),
  };
}

export const markInbox: UseCase<typeof contracts.markInbox> = async ({ actor }, { ids, unread }) => {
  const userId = actor.userId ?? "";
  await db().inboxItem.updateMany({
    where: { userId, ...(ids && { activityId: { in: ids } }), readAt: unread ? { not: null } : null },
    data: { readAt: unread ? null : new Date() },
  });
  await announceInboxes([{ userId }]);
  return {};
};
