import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { seal, unseal } from "@/lib/accounts/auth/seal";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { defineJob, handle } from "@/lib/core/jobs/queue";
import { log } from "@/lib/core/log";

const KEEP_MS = 24 * 60 * 60 * 1000;
/** How long after the first request a repeat still waits for its reply. */
const PATIENCE_MS = 20_000;
const POLL_MS = 50;

/**
 * Does the work of a request once, however often it arrives, and gives every repeat the first reply. A request
 * that was refused changed nothing, so it may be tried again. A reply may hold a new token, so only the token or
 * person that asked gets it again.
 */
export async function once(actor: Actor, request: object, work: () => Promise<unknown>): Promise<unknown> {
  const id = createHash("sha256")
    .update(JSON.stringify([actor.userId, actor.token?.id, request]))
    .digest("hex");

  while (!(await db().receipt.createMany({ data: { id }, skipDuplicates: true })).count) {
    const first = await db().receipt.findUnique({ where: { id } });
    const reply = first?.sealedReply && unseal(first.sealedReply);
    if (reply) return JSON.parse(reply);
    if (first && Date.now() - first.createdAt.getTime() > PATIENCE_MS)
      throw new AppError(
        "conflict",
        "This was sent before, and that request was cut off or is still under way. See whether it took effect before you send it anew.",
      );
    await sleep(POLL_MS);
  }

  // The caller must hear how the work ended even if the receipt cannot be written.
  const noteFailure = (error: unknown) => log.warn("A request's receipt could not be updated", { error });
  try {
    const reply = await work();
    const sealedReply = seal(JSON.stringify(reply));
    await db()
      .receipt.update({ where: { id }, data: { sealedReply }, select: { id: true } })
      .catch(noteFailure);
    return reply;
  } catch (error) {
    await db().receipt.deleteMany({ where: { id } }).catch(noteFailure);
    throw error;
  }
}

export const pruneReceipts = handle(
  defineJob({ name: "pruneReceipts", payload: z.object({}), cron: "41 * * * *" }),
  async () => {
    await db().receipt.deleteMany({ where: { createdAt: { lt: new Date(Date.now() - KEEP_MS) } } });
  },
);
