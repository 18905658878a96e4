import { z } from "zod";
import type { Author } from "@/lib/core/actor";
import { transaction } from "@/lib/core/db/client";
import { insertion } from "@/lib/core/db/columns";
import type { Prisma } from "@/lib/core/db/generated/client";
import { queryOne } from "@/lib/core/db/sql";
import { defineJob, enqueue } from "@/lib/core/jobs/queue";
import { announceTouch } from "@/lib/core/touches/announce-touch";
import { kindsTouchedBy, type ActivityType } from "./activity-types";

/** Turns an activity into inbox items and webhook deliveries. */
export const dispatchActivity = defineJob({ name: "dispatchActivity", payload: z.object({ id: z.int() }) });

export interface NewActivity {
  /** Webhooks expose it, so it never changes. */
  type: ActivityType;
  /** Plain text that follows the actor's name: "approved Gather of T-1". Never a secret. */
  summary: string;
  href?: string;
  projectId?: string;
  taskId?: string | null;
  runId?: string;
  recipients?: string[];
  data?: Prisma.InputJsonObject;
  /** It changes no inbox, so it needs a job only on a board that has webhooks. */
  skipsInboxes?: boolean;
}

/** Records an activity, in the transaction of the change. The audit log, feeds, inbox and webhooks follow from it. */
export function recordActivity(actor: Author, { skipsInboxes, ...activity }: NewActivity): Promise<void> {
  return transaction(async () => {
    const { recipients = [], data = {} } = activity;
    const by = { actorId: actor.userId, actorName: actor.name };
    const row = { ...activity, ...by, recipients, data, createdAt: new Date() };
    const { id, hasWebhooks } = await queryOne<{ id: number; hasWebhooks: boolean }>`
      ${insertion("Activity", [row])} RETURNING id, EXISTS (SELECT FROM "Webhook") AS "hasWebhooks"`;
    if (!skipsInboxes || hasWebhooks) await enqueue(dispatchActivity, { id });
    const { type, projectId, taskId } = activity;
    const taskIds = taskId ? [taskId] : undefined;
    await announceTouch({ kinds: kindsTouchedBy(type), projectId, taskIds, activityId: id });
  });
}
