import { db } from "@/lib/core/db/client";
import type { Activity } from "@/lib/core/db/generated/client";
import { syncWaitingStages } from "./sync-waiting-stages";
import { announceInboxes, WAITING_TYPES } from "./topic";

/** These change who may decide a gate. */
const CHANGES_OF_ACCESS = [
  "member.joined",
  "member.role_changed",
  "project.access_changed",
  "gate.rule_changed",
];

export async function fillInboxes(activity: Activity): Promise<void> {
  if (activity.runId) await syncWaitingStages(activity.runId);
  else if (CHANGES_OF_ACCESS.includes(activity.type)) await syncWaitingStages();
  if (!WAITING_TYPES.includes(activity.type)) await tellRecipients(activity);
}

async function tellRecipients({ id: activityId, type, projectId, runId, recipients, actorId }: Activity) {
  const others = recipients.filter((id) => id !== actorId);
  if (!others.length) return;
  const users = await db().user.findMany({ where: { id: { in: others }, removedAt: null } });
  const data = users.map(({ id }) => ({ userId: id, activityId, type, projectId, runId }));
  await db().inboxItem.createMany({ data, skipDuplicates: true });
  await announceInboxes(data);
}
