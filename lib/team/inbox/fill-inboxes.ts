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

const APPROVAL_REQUESTED = "gate.approval_requested";
const ADOPTION_TYPES = [APPROVAL_REQUESTED, "run.adopted"];

export async function fillInboxes(activity: Activity): Promise<void> {
  // A stage that waits from the start has an activity of its own.
  if (activity.runId && activity.type !== "run.started") await syncWaitingStages(activity.runId);
  else if (CHANGES_OF_ACCESS.includes(activity.type)) await syncWaitingStages();
  if (!WAITING_TYPES.includes(activity.type)) await tellRecipients(activity);
  if (activity.runId && ADOPTION_TYPES.includes(activity.type)) await dropAnsweredRequests(activity.runId);
}

/** An adopted run is the task's. This goes by that state, because the request's job may run after the adoption's. */
async function dropAnsweredRequests(runId: string) {
  if (!(await db().run.count({ where: { id: runId, purpose: "task" } }))) return;
  const where = { runId, type: APPROVAL_REQUESTED };
  await announceInboxes(await db().inboxItem.findMany({ where }));
  await db().inboxItem.deleteMany({ where });
}

async function tellRecipients({ id: activityId, type, projectId, runId, recipients, actorId }: Activity) {
  const others = recipients.filter((id) => id !== actorId);
  if (!others.length) return;
  const users = await db().user.findMany({ where: { id: { in: others }, removedAt: null } });
  const data = users.map(({ id }) => ({ userId: id, activityId, type, projectId, runId }));
  await db().inboxItem.createMany({ data, skipDuplicates: true });
  await announceInboxes(data);
}
