import { recordActivity } from "./record-activity";
import type { ProjectContext, UseCase } from "@/lib/core/api/operation";
import { ACCESS_TOPIC } from "./auth/access";
import { db } from "@/lib/core/db/client";
import { notify } from "@/lib/core/db/notify";
import { AppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import { plural } from "@/lib/core/text";
import { changePeople } from "./accounts";
import { peopleOf } from "./audience";
import type * as contracts from "./contracts";

export async function getProjectAccess({ project }: ProjectContext) {
  const members = await db().projectMember.findMany({ where: { projectId: project.id } });
  return {
    restricted: project.restricted,
    memberIds: members.map(({ userId }) => userId),
    people: await peopleOf(project),
  };
}

/** Links that were made while everyone saw the project would go on showing it to those who are now shut out. */
async function revokeSharedLinks(projectId: string) {
  const where = { task: { projectId }, expiresAt: { gt: new Date() } };
  return (await db().sharedLink.deleteMany({ where })).count;
}

export const setProjectAccess: UseCase<typeof contracts.setProjectAccess> = (
  { actor, project },
  { restricted, memberIds },
) =>
  changePeople(async () => {
    const members = await db().user.findMany({ where: { id: { in: memberIds }, removedAt: null } });
    const stranger = memberIds.find((id) => !members.some((member) => member.id === id));
    if (stranger !== undefined)
      throw new AppError("invalid", `memberIds: "${stranger}" is not on the board.`);

    await db().project.update({
      where: { id: project.id },
      data: {
        restricted,
        members: { deleteMany: {}, createMany: { data: members.map(({ id }) => ({ userId: id })) } },
      },
    });
    const revoked = restricted && !project.restricted ? await revokeSharedLinks(project.id) : 0;
    const revoking = revoked > 0 ? `, which revoked ${plural(revoked, "shared link")}` : "";
    const names = ["owners", ...members.map(({ name }) => name)].join(", ");
    await recordActivity(actor, {
      type: "project.access_changed",
      summary: restricted
        ? `limited ${project.name} to ${names}${revoking}`
        : `opened ${project.name} to everyone`,
      projectId: project.id,
      href: routes.projectSettings(project.slug),
    });
    await notify(ACCESS_TOPIC);
    return {};
  });
