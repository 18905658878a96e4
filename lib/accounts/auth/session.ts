import { db } from "@/lib/core/db/client";
import type { User } from "@/lib/core/db/generated/client";
import { auth, cookiePrefix } from "./better-auth";

/** The user whose session cookie the request carries. Read afresh each time, so that a change of role holds at once. */
export async function signedInUser(headers: Headers): Promise<User | null> {
  if (!headers.get("cookie")?.includes(cookiePrefix())) return null;
  const session = await auth().api.getSession({ headers });
  return session && db().user.findUnique({ where: { id: session.user.id, removedAt: null } });
}
