import { recordActivity } from "../record-activity";
import { SYSTEM } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";

const WINDOW_MS = 10 * 60 * 1000;
const PER_ACCOUNT = 10;
const PER_ADDRESS = 50;

const accountKey = (email: string) => `account ${email}`;

/** The web server has put the client's address there: see lib/server/forwarded-headers.ts. */
const addressKey = (headers: Headers) => `address ${headers.get("x-forwarded-for")?.slice(0, 64)}`;

/** Counts a guess before it is checked, so that guesses made at once cannot outrun the count. */
export async function limitGuesses<T>(email: string, headers: Headers, guess: () => Promise<T>): Promise<T> {
  await db().signInAttempts.deleteMany({ where: { expiresAt: { lte: new Date() } } });
  await count(addressKey(headers), PER_ADDRESS);
  await count(accountKey(email), PER_ACCOUNT, () => recordLockout(email));
  const result = await guess();
  await forgetAttempts(email);
  await db().signInAttempts.updateMany({
    where: { key: addressKey(headers) },
    data: { count: { decrement: 1 } },
  });
  return result;
}

export const forgetAttempts = (email: string) =>
  db().signInAttempts.deleteMany({ where: { key: accountKey(email) } });

async function count(key: string, limit: number, onFirstRefusal?: () => Promise<void>): Promise<void> {
  const attempts = await db().signInAttempts.upsert({
    where: { key },
    create: { key, count: 1, expiresAt: new Date(Date.now() + WINDOW_MS) },
    update: { count: { increment: 1 } },
  });
  if (attempts.count <= limit) return;
  if (attempts.count === limit + 1) await onFirstRefusal?.();
  const minutes = Math.max(1, Math.ceil((attempts.expiresAt.getTime() - Date.now()) / 60_000));
  throw new AppError("rate_limited", `Too many failed sign-ins. Try again in ${minutes} min.`);
}

/** Only for a member, so that a stranger cannot write into the audit log. */
async function recordLockout(email: string): Promise<void> {
  if (!(await db().user.count({ where: { email } }))) return;
  const summary = `paused sign-ins as ${email} after ${PER_ACCOUNT} wrong passwords`;
  await recordActivity(SYSTEM, { type: "member.locked_out", summary });
}
