import { db } from "@/lib/core/db/client";
import { execute } from "@/lib/core/db/sql";
import type { InboxItem, Project, RunStage } from "@/lib/core/db/generated/client";
import { peopleOf } from "@/lib/accounts/audience";
import { tallyGate, type GateRun } from "@/lib/runs/gates/tally";
import { announceInboxes, GATE_WAITING, REPLY_WAITING, WAITING_TYPES } from "./topic";
import { powersOf } from "@/lib/runs/purposes";
import { holderId } from "@/lib/swarms/instance-id";

type Item = Omit<InboxItem, "readAt">;
type WaitingRun = GateRun & { project: Project };
type WaitingStage = Pick<RunStage, "id" | "attempt" | "waitingFor">;

const keyOf = ({ userId, activityId }: Item) => `${userId} ${activityId}`;

/**
 * Makes the inboxes hold exactly the stages that wait for someone now, of one run or of all. Going by the state, and not
 * by each event, gives the same result in whatever order and however often the jobs run.
 */
export async function syncWaitingStages(runId?: string): Promise<void> {
  // Different runs are synced side by side, and a sync of all waits for them.
  await (runId
    ? execute`
        SELECT pg_advisory_xact_lock_shared(hashtext('swarmboard.inbox')),
          pg_advisory_xact_lock(hashtext('swarmboard.inbox'), hashtext(${runId}))`
    : execute`SELECT pg_advisory_xact_lock(hashtext('swarmboard.inbox'))`);
  const stages = await db().runStage.findMany({
    where: { runId, waitingFor: { in: ["gate", "reply"] } },
    select: {
      id: true,
      attempt: true,
      waitingFor: true,
      run: { omit: { snapshot: true }, include: { project: true } },
    },
  });
  const due: Item[] = [];
  // The items of a stage that wait for replies are one entry.
  const holders = stages.map((stage) => ({ ...stage, id: holderId(stage.id) }));
  for (const stage of new Map(holders.map((one) => [`${one.run.id} ${one.id}`, one])).values())
    due.push(...(await itemsFor(stage.run, stage)));

  const present = await db().inboxItem.findMany({ where: { type: { in: WAITING_TYPES }, runId } });
  const dueKeys = new Set(due.map(keyOf));
  const presentKeys = new Set(present.map(keyOf));
  const settled = present.filter((item) => !dueKeys.has(keyOf(item)));
  const missing = due.filter((item) => !presentKeys.has(keyOf(item)));

  for (const { userId, activityId } of settled)
    await db().inboxItem.deleteMany({ where: { userId, activityId } });
  if (missing.length) await db().inboxItem.createMany({ data: missing });
  await announceInboxes([...settled, ...missing]);
}

async function itemsFor(run: WaitingRun, stage: WaitingStage): Promise<Item[]> {
  const type = stage.waitingFor === "gate" ? GATE_WAITING : REPLY_WAITING;
  const opened = await db().activity.findFirst({
    where: { runId: run.id, type, data: { path: ["stage"], equals: stage.id } },
    orderBy: { id: "desc" },
  });
  if (!opened) return [];
  const item = { activityId: opened.id, type, projectId: run.projectId, runId: run.id };
  return (await awaitedAt(run, stage)).map(({ id }) => ({ ...item, userId: id }));
}

/** A pasted reply, like the gate of a rehearsal, is the business of whoever started the run. */
async function awaitedAt(run: WaitingRun, stage: WaitingStage) {
  const isStarter = ({ id }: { id: string }) => id === run.starterId;
  if (stage.waitingFor === "reply") return (await peopleOf(run.project)).filter(isStarter);
  const { awaited } = await tallyGate(run.project, run, stage);
  return powersOf(run).isTeamWork ? awaited : awaited.filter(isStarter);
}
