import { z } from "zod";
import { dispatchActivity } from "@/lib/accounts/record-activity";
import { db, transaction } from "@/lib/core/db/client";
import { defineJob, handle, type JobHandler } from "@/lib/core/jobs/queue";
import { daysFromNow } from "@/lib/accounts/days";
import { deleteExpiredLinks } from "./briefs/manage-links";
import { fillInboxes } from "./inbox/fill-inboxes";
import { attemptDelivery } from "./webhooks/attempt-delivery";
import { deliverWebhook, queueDeliveries } from "./webhooks/queue-deliveries";

const KEEP_DELIVERIES_DAYS = 30;

const pruneDeliveries = defineJob({ name: "pruneDeliveries", payload: z.object({}), cron: "17 3 * * *" });
const pruneLinks = defineJob({ name: "pruneLinks", payload: z.object({}), cron: "23 3 * * *" });

export const jobs: JobHandler[] = [
  handle(dispatchActivity, ({ id }) =>
    transaction(async () => {
      const activity = await db().activity.findUnique({ where: { id } });
      if (!activity) return;
      await fillInboxes(activity);
      await queueDeliveries(activity);
    }),
  ),
  handle(deliverWebhook, ({ id }) => attemptDelivery(id)),
  handle(pruneLinks, deleteExpiredLinks),
  handle(pruneDeliveries, async () => {
    await db().webhookDelivery.deleteMany({
      where: { createdAt: { lt: daysFromNow(-KEEP_DELIVERIES_DAYS) } },
    });
  }),
];
