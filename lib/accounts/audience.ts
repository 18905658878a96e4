import { ROLES, type Role } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import type { Project, User } from "@/lib/core/db/generated/client";

/** Everyone who can see a project and has at least this role, by name. */
export function peopleOf(
  project: Pick<Project, "id" | "restricted">,
  least: Role = "viewer",
): Promise<User[]> {
  return db().user.findMany({
    where: {
      removedAt: null,
      role: { in: ROLES.slice(ROLES.indexOf(least)) },
      ...(project.restricted && {
        OR: [{ role: "owner" }, { memberships: { some: { projectId: project.id } } }],
      }),
    },
    orderBy: { name: "asc" },
  });
}
