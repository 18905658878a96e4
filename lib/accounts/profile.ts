import { recordActivity } from "./record-activity";
import type { Actor } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { assertNameFree } from "./accounts";
import type { Me } from "./contracts";

/** For what only a person can have, such as tokens. */
export function userIdOf({ userId }: Actor): string {
  if (userId) return userId;
  throw new AppError("invalid", "The admin token is nobody's account. Sign in, or use a personal token.");
}

export async function describeActor({ userId, name, role, scope }: Actor): Promise<Me> {
  const user = userId
    ? await db().user.findUnique({
        where: { id: userId },
        select: { email: true, accounts: { where: { password: { not: null } }, select: { id: true } } },
      })
    : null;
  return { id: userId, name, role, scope, email: user?.email ?? null, hasPassword: !!user?.accounts.length };
}

export const MEMBER_RENAMED = "member.renamed";

/** Call it in `changePeople`. `namesakeTasks` had an owner of the new name already, so they are not this person's. */
export async function renameSelf(actor: Actor, name: string, data: { namesakeTasks: string[] }): Promise<Me> {
  await assertNameFree(name, userIdOf(actor));
  await db().user.update({ where: { id: userIdOf(actor) }, data: { name } });
  if (name !== actor.name)
    await recordActivity(actor, { type: MEMBER_RENAMED, summary: `changed their name to ${name}`, data });
  return describeActor({ ...actor, name });
}
