import { setTimeout as sleep } from "node:timers/promises";
import { ACTIVITY_TOPIC } from "@/lib/accounts/record-activity";
import type { Context, StreamEvent } from "@/lib/core/api/operation";
import { visibleProjects } from "@/lib/accounts/auth/access";
import type { Actor } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { listen } from "@/lib/core/db/notify";
import type { Change } from "./contracts";
import { INBOX_TOPIC } from "./inbox/topic";

/** A burst of changes costs each open page one refresh. */
const PAUSE_MS = 250;

/** Sign-ins and tokens change nothing that another person has on screen. */
const ON_SCREEN = { type: { notIn: ["member.signed_in", "token.created", "token.revoked"] } };

/** Where the stream of changes stands now, for a page to go on from. */
export async function latestChange(): Promise<number> {
  const latest = await db().activity.findFirst({
    where: ON_SCREEN,
    orderBy: { id: "desc" },
    select: { id: true },
  });
  return latest?.id ?? 0;
}

/** Says only where to look again. What changed is fetched through operations, which check access themselves. */
export async function* watchChanges(
  { actor, signal }: Context,
  { after }: { after?: number },
): AsyncIterable<StreamEvent<Change>[]> {
  const nothingHeard = () => ({ activityIds: [] as number[], inbox: false, gap: false });
  let heard = { ...nothingHeard(), gap: true };
  let wake = () => {};

  const stops = [
    listen(ACTIVITY_TOPIC, (id) => {
      if (id === null) heard.gap = true;
      else heard.activityIds.push(Number(id));
      wake();
    }),
    listen(INBOX_TOPIC, (userId) => {
      heard.inbox ||= userId === actor.userId;
      wake();
    }),
  ];
  signal.addEventListener("abort", () => wake());

  try {
    while (!signal.aborted) {
      const { activityIds, inbox, gap } = heard;
      if (!activityIds.length && !inbox && !gap) {
        await new Promise<void>((resolve) => (wake = resolve));
        continue;
      }
      heard = nothingHeard();
      const id = gap ? await latestChange() : activityIds.reduce((a, b) => Math.max(a, b), after ?? 0);
      const changes: Change[] =
        gap && id > (after ?? id) ? [{ type: "board" }] : await changesFrom(actor, activityIds);
      if (inbox || gap) changes.push({ type: "inbox" });
      after = id;
      yield changes.map((data) => ({ id, data }));
      await sleep(PAUSE_MS);
    }
  } finally {
    stops.forEach((stop) => stop());
  }
}

async function changesFrom(actor: Actor, activityIds: number[]): Promise<Change[]> {
  if (!activityIds.length) return [];
  const activities = await db().activity.findMany({
    where: { id: { in: activityIds }, ...ON_SCREEN },
    select: { type: true, projectId: true },
  });
  // A change to a project itself shows in lists of them, and one that was just closed to the caller cannot be named.
  if (activities.some(({ type, projectId }) => !projectId || type.startsWith("project.")))
    return [{ type: "board" }];

  // The caller's role may have changed since the stream opened.
  const user = actor.userId ? await db().user.findUnique({ where: { id: actor.userId } }) : null;
  const projects = await db().project.findMany({
    where: {
      AND: [
        { id: { in: activities.flatMap(({ projectId }) => projectId ?? []) } },
        visibleProjects({ ...actor, role: user?.role ?? actor.role }),
      ],
    },
    select: { slug: true },
  });
  return projects.map(({ slug }) => ({ type: "project", project: slug }));
}
