import { ACCESS_TOPIC } from "./auth/access";
import { ADMIN, SYSTEM, type Role } from "@/lib/core/actor";
import { db, transaction } from "@/lib/core/db/client";
import { execute } from "@/lib/core/db/sql";
import type { User } from "@/lib/core/db/generated/client";
import { notify } from "@/lib/core/db/notify";
import { AppError } from "@/lib/core/errors";
import { oneLine } from "@/lib/core/text";

/** Better Auth's name for a password. */
export const PASSWORD_PROVIDER = "credential";

/** One change to who is on the board at a time, so that rules such as "never without an owner" hold in a race. */
export function changePeople<T>(change: () => Promise<T>): Promise<T> {
  return transaction(async () => {
    await execute`SELECT pg_advisory_xact_lock(hashtext('swarmboard.people'))`;
    return change();
  });
}

/** A name without its case, spacing and invisible characters, for comparing. */
const plain = (name: string) =>
  oneLine(name.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "")).toLowerCase();

/** Mentions, approvals and comments go by name, so no member shares one with another, or with the board itself. */
export async function isNameTaken(name: string, except?: string): Promise<boolean> {
  const members = await db().user.findMany({
    where: { removedAt: null, id: { not: except } },
    select: { name: true },
  });
  return [SYSTEM, ADMIN, ...members].some((other) => plain(other.name) === plain(name));
}

export async function assertNameFree(name: string, except?: string): Promise<void> {
  if (await isNameTaken(name, except))
    throw new AppError("conflict", `Someone here is already called ${name}. Add a surname or an initial.`);
}

/** Uses up the address's invitation. The address counts as verified, because an owner vouched for it. */
export async function createUser(person: { name: string; email: string; role: Role }): Promise<User> {
  const { email } = person;
  if (await db().user.count({ where: { email } }))
    throw new AppError("conflict", `${email} has an account already.`);
  await assertNameFree(person.name);
  await db().invitation.deleteMany({ where: { email } });
  return db().user.create({ data: { ...person, emailVerified: true } });
}

/** Also signs the person out everywhere. Hash first: that is too slow for the inside of a transaction. */
export async function storePassword(userId: string, passwordHash: string): Promise<void> {
  const key = { providerId: PASSWORD_PROVIDER, accountId: userId };
  await db().account.upsert({
    where: { providerId_accountId: key },
    create: { ...key, userId, password: passwordHash },
    update: { password: passwordHash },
  });
  await db().session.deleteMany({ where: { userId } });
  await notify(ACCESS_TOPIC);
}
