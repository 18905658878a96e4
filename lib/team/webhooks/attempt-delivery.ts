import { unseal } from "@/lib/accounts/auth/seal";
import { db, transaction } from "@/lib/core/db/client";
import type { Webhook, WebhookDelivery } from "@/lib/core/db/generated/client";
import { env } from "@/lib/core/env";
import { describeActivities } from "../describe-activities";
import { signatureHeaders, webhookBody } from "./message";
import { queueAttempt } from "./queue-deliveries";

const TIMEOUT_MS = 10_000;
const RETRY_AFTER_SECONDS = [5, 30, 2 * 60, 10 * 60, 60 * 60, 6 * 60 * 60];
const LONGEST_WAIT_SECONDS = Math.max(...RETRY_AFTER_SECONDS);

interface Attempt {
  result: "delivered" | "refused" | "unavailable";
  outcome: string;
  /** The receiver's Retry-After. */
  waitSeconds?: number;
}

export async function attemptDelivery(id: string): Promise<void> {
  const delivery = await db().webhookDelivery.findUnique({
    where: { id, status: "pending" },
    include: { webhook: true },
  });
  if (!delivery) return;
  const { attempts } = delivery;
  const { result, outcome, waitSeconds = 0 } = await send(delivery, delivery.webhook);
  const retryIn = result === "unavailable" ? RETRY_AFTER_SECONDS[attempts] : undefined;
  const status = result === "delivered" ? "delivered" : retryIn ? "pending" : "failed";

  await transaction(async () => {
    const { count } = await db().webhookDelivery.updateMany({
      where: { id, attempts },
      data: { status, outcome, attempts: attempts + 1 },
    });
    if (!count || !retryIn) return;
    const seconds = Math.min(Math.max(retryIn, waitSeconds), LONGEST_WAIT_SECONDS);
    await queueAttempt(id, new Date(Date.now() + seconds * 1000));
  });
}

async function send({ id, activityId }: WebhookDelivery, webhook: Webhook): Promise<Attempt> {
  const url = unseal(webhook.sealedUrl);
  const secret = unseal(webhook.sealedSecret);
  const [event] = await describeActivities(await db().activity.findMany({ where: { id: activityId } }));
  if (!url || !secret)
    return { result: "refused", outcome: "The encryption key has changed. Add the webhook again." };
  if (!event) return { result: "refused", outcome: "The event is not in the audit log." };

  const body = webhookBody(event, env.publicUrl());
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "user-agent": "swarmboard",
        ...signatureHeaders(secret, id, body),
      },
      body,
      // Only the address that an owner gave is ever called, and nothing of its answer but the status is kept.
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return attemptOf(response);
  } catch (error) {
    return { result: "unavailable", outcome: reasonOf(error) };
  }
}

function attemptOf({ ok, status, headers }: Response): Attempt {
  const outcome = `HTTP ${status}`;
  if (ok) return { result: "delivered", outcome };
  if (status < 500 && status !== 408 && status !== 429) return { result: "refused", outcome };
  return { result: "unavailable", outcome, waitSeconds: Number(headers.get("retry-after")) || 0 };
}

/** Never the error's message, which may quote the address. */
function reasonOf(error: unknown): string {
  const { name, cause } = error as { name?: string; cause?: { code?: string } };
  if (name === "TimeoutError") return `No answer in ${TIMEOUT_MS / 1000} s`;
  return `Could not connect${cause?.code ? ` (${cause.code})` : ""}`;
}
