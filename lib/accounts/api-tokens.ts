import { recordActivity } from "./record-activity";
import type { Context, UseCase } from "@/lib/core/api/operation";
import { ACCESS_TOPIC, requireProject } from "./auth/access";
import { endWithToken } from "@/lib/core/actor";
import { newToken } from "./auth/tokens";
import { db, transaction } from "@/lib/core/db/client";
import { notify } from "@/lib/core/db/notify";
import { AppError } from "@/lib/core/errors";
import type * as contracts from "./contracts";
import { daysFromNow } from "./days";
import { userIdOf } from "./profile";

/** Lets a secret scanner, or a person, recognise a token. */
const PREFIX = "swb_";

export const listTokens = async ({ actor }: Context) => ({
  items: await db().apiToken.findMany({
    where: { userId: userIdOf(actor) },
    include: { project: true, parent: true },
    orderBy: { createdAt: "desc" },
  }),
});

export const createToken: UseCase<typeof contracts.createToken> = (
  { actor },
  { name, scope, projectSlug, days },
) =>
  transaction(async () => {
    const userId = userIdOf(actor);
    const project = projectSlug === undefined ? null : await requireProject(actor, { project: projectSlug });
    const { token, hash } = newToken(PREFIX);
    const expiresAt = endWithToken(actor, days ? daysFromNow(days) : null);
    const stored = await db().apiToken.create({
      data: {
        userId,
        name,
        scope,
        hash,
        expiresAt,
        ending: token.slice(-4),
        projectId: project?.id,
        parentId: actor.token?.id,
      },
      include: { parent: true },
    });
    const means = stored.parent ? `, with the token "${stored.parent.name}"` : "";
    await recordActivity(actor, {
      type: "token.created",
      summary: `made the ${scope} token "${name}"${project ? ` for ${project.name}` : ""}${means}`,
    });
    return { ...stored, project, token };
  });

export const revokeToken: UseCase<typeof contracts.revokeToken> = ({ actor }, { id }) =>
  transaction(async () => {
    const token = await db().apiToken.findUnique({ where: { id, userId: userIdOf(actor) } });
    if (!token) throw new AppError("not_found", "You have no such token.");
    await db().apiToken.deleteMany({ where: { id } });
    await recordActivity(actor, { type: "token.revoked", summary: `revoked the token "${token.name}"` });
    await notify(ACCESS_TOPIC);
    return {};
  });
