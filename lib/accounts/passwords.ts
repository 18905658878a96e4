import { hashPassword } from "better-auth/crypto";
import { recordActivity } from "./record-activity";
import type { Context } from "@/lib/core/api/operation";
import { actorOf } from "@/lib/core/actor";
import { readResetToken, resetLink } from "./auth/reset-token";
import { db, transaction } from "@/lib/core/db/client";
import type { User } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { changePeople, PASSWORD_PROVIDER, storePassword } from "./accounts";
import { forgetAttempts } from "./sign-in/rate-limit";
import type { AuthRequests } from "./sign-in/requests";

export async function createPasswordReset({ actor }: Context, { email }: { email: string }) {
  const user = await db().user.findUnique({ where: { email, removedAt: null } });
  if (!user) throw new AppError("not_found", `Nobody on the board has the address ${email}.`);
  await recordActivity(actor, {
    type: "password.reset_issued",
    summary: `made a password reset link for ${user.name}`,
  });
  return resetLink(email, actor.userId, actor.token);
}

/** A link works until the password changes, and only while whoever made it is an owner and their token, if they used one, is valid. */
export async function findUserToReset(token: string): Promise<User | null> {
  const claims = readResetToken(token);
  if (!claims) return null;
  const { email, issuerId, tokenId } = claims;
  const unexpired = [{ expiresAt: null }, { expiresAt: { gt: new Date() } }];
  if (tokenId && !(await db().apiToken.count({ where: { id: tokenId, OR: unexpired } }))) return null;
  if (issuerId && !(await db().user.count({ where: { id: issuerId, role: "owner", removedAt: null } })))
    return null;
  const issuedAt = new Date(claims.issuedAt);
  return db().user.findUnique({
    where: {
      email,
      removedAt: null,
      createdAt: { lte: issuedAt },
      accounts: { none: { providerId: PASSWORD_PROVIDER, updatedAt: { gt: issuedAt } } },
    },
  });
}

async function requireUserToReset(token: string): Promise<User> {
  const user = await findUserToReset(token);
  if (!user)
    throw new AppError("not_found", "This link was used or has expired. Ask an owner for a new one.");
  return user;
}

export async function resetPassword({ token, password }: AuthRequests["reset-password"]): Promise<User> {
  await requireUserToReset(token);
  const passwordHash = await hashPassword(password);
  return changePeople(async () => {
    const user = await requireUserToReset(token);
    await storePassword(user.id, passwordHash);
    await forgetAttempts(user.email);
    await recordActivity(actorOf(user), {
      type: "password.reset",
      summary: "chose a new password with a reset link",
    });
    return user;
  });
}

export async function changePassword(user: User, password: string): Promise<void> {
  const passwordHash = await hashPassword(password);
  await transaction(async () => {
    await storePassword(user.id, passwordHash);
    await recordActivity(actorOf(user), { type: "password.changed", summary: "changed their password" });
  });
}
