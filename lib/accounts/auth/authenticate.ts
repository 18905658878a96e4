import { db } from "@/lib/core/db/client";
import { env } from "@/lib/core/env";
import { AppError } from "@/lib/core/errors";
import { actorOf, ADMIN, type Actor } from "@/lib/core/actor";
import { assertSameOrigin } from "./origin";
import { signedInUser } from "./session";
import { hashToken, isSameSecret } from "./tokens";

const LAST_USED_PRECISION_MS = 60_000;

/** By the bearer token if there is one, else by the cookie. Other schemes belong to a proxy in front. */
export async function authenticate(request: Request): Promise<Actor> {
  const bearer = /^Bearer\b(.*)$/i.exec(request.headers.get("authorization") ?? "");
  if (bearer) return tokenHolder(bearer[1]?.trim() ?? "");

  const user = await signedInUser(request.headers);
  if (!user)
    throw new AppError("unauthenticated", "Sign in, or send a token as `Authorization: Bearer TOKEN`.");
  assertSameOrigin(request);
  return actorOf(user);
}

async function tokenHolder(bearer: string): Promise<Actor> {
  const admin = env.adminToken();
  if (admin && isSameSecret(bearer, admin)) return ADMIN;

  const token = await db().apiToken.findUnique({
    where: { hash: hashToken(bearer) },
    include: { user: true },
  });
  if (!token || token.user.removedAt)
    throw new AppError(
      "unauthenticated",
      "This token is unknown, or was revoked. Make one in Settings → API tokens.",
    );
  const now = new Date();
  if (token.expiresAt && token.expiresAt <= now)
    throw new AppError("unauthenticated", "This token has expired. Make a new one in Settings → API tokens.");

  if (now.getTime() - (token.lastUsedAt?.getTime() ?? 0) > LAST_USED_PRECISION_MS)
    await db().apiToken.updateMany({ where: { id: token.id }, data: { lastUsedAt: now } });
  const { id, scope, projectId, expiresAt } = token;
  return { ...actorOf(token.user), scope, projectId, token: { id, expiresAt } };
}
