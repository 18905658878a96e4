import { recordActivity } from "./record-activity";
import type { UseCase } from "@/lib/core/api/operation";
import { ACCESS_TOPIC } from "./auth/access";
import { db } from "@/lib/core/db/client";
import type { User } from "@/lib/core/db/generated/client";
import { notify } from "@/lib/core/db/notify";
import { AppError } from "@/lib/core/errors";
import { changePeople } from "./accounts";
import type * as contracts from "./contracts";

export const listMembers = async () => ({
  items: await db().user.findMany({ where: { removedAt: null }, orderBy: { createdAt: "asc" } }),
});

export const setMemberRole: UseCase<typeof contracts.setMemberRole> = ({ actor }, { id, role }) =>
  changePeople(async () => {
    const member = await requireMember(id);
    if (member.role === role) return member;
    await giveUpOwnership(member);
    await recordActivity(actor, {
      type: "member.role_changed",
      summary: `changed the role of ${member.name} from ${member.role} to ${role}`,
    });
    await notify(ACCESS_TOPIC);
    return db().user.update({ where: { id }, data: { role } });
  });

export const removeMember: UseCase<typeof contracts.removeMember> = ({ actor }, { id }) =>
  changePeople(async () => {
    const member = await requireMember(id);
    await giveUpOwnership(member);
    const all = { deleteMany: {} };
    await db().user.update({
      where: { id },
      data: {
        removedAt: new Date(),
        // Frees the address for a later invitation.
        email: `${id}@removed.invalid`,
        sessions: all,
        accounts: all,
        tokens: all,
        memberships: all,
        inbox: all,
      },
    });
    await recordActivity(actor, {
      type: "member.removed",
      summary: `removed ${member.name} (${member.email})`,
    });
    await notify(ACCESS_TOPIC);
    return {};
  });

async function requireMember(id: string): Promise<User> {
  const member = await db().user.findUnique({ where: { id, removedAt: null } });
  if (!member) throw new AppError("not_found", "That person is not on the board.");
  return member;
}

/** An owner's open invitations go too, or they would be a way back in. */
async function giveUpOwnership({ id, name, role }: User): Promise<void> {
  if (role !== "owner") return;
  if (!(await db().user.count({ where: { role, removedAt: null, id: { not: id } } })))
    throw new AppError("conflict", `${name} is the last owner. Make someone else an owner first.`);
  await db().invitation.deleteMany({ where: { inviterId: id } });
}
