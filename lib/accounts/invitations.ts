import { recordActivity } from "./record-activity";
import type { UseCase } from "@/lib/core/api/operation";
import { endWithToken } from "@/lib/core/actor";
import { newToken } from "./auth/tokens";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { changePeople } from "./accounts";
import type * as contracts from "./contracts";
import { daysFromNow } from "./days";

export const listInvitations = async () => ({
  items: await db().invitation.findMany({ orderBy: { createdAt: "desc" } }),
});

export const createInvitation: UseCase<typeof contracts.createInvitation> = (
  { actor },
  { email, role, days },
) =>
  changePeople(async () => {
    if (await db().user.count({ where: { email } }))
      throw new AppError("conflict", `${email} is on the board already.`);
    const { token, hash } = newToken();
    const expiresAt = endWithToken(actor, daysFromNow(days));
    await db().invitation.deleteMany({ where: { email } });
    await db().invitation.create({
      data: {
        email,
        role,
        hash,
        expiresAt,
        inviterId: actor.userId,
        inviterName: actor.name,
        tokenId: actor.token?.id,
      },
    });
    await recordActivity(actor, { type: "invitation.created", summary: `invited ${email} as ${role}` });
    return { path: `/invite/${token}`, expiresAt };
  });

export const revokeInvitation: UseCase<typeof contracts.revokeInvitation> = ({ actor }, { id }) =>
  changePeople(async () => {
    const invitation = await db().invitation.findUnique({ where: { id } });
    if (!invitation) throw new AppError("not_found", "That invitation was used or withdrawn already.");
    await db().invitation.delete({ where: { id } });
    await recordActivity(actor, {
      type: "invitation.revoked",
      summary: `withdrew the invitation of ${invitation.email}`,
    });
    return {};
  });
