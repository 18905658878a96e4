import { recordActivity } from "@/lib/accounts/record-activity";
import type { UseCase } from "@/lib/core/api/operation";
import { db, transaction } from "@/lib/core/db/client";
import { routes } from "@/lib/core/routes";
import type * as contracts from "./contracts";
import { summarizeProject } from "./find-projects";

export const renameProject: UseCase<typeof contracts.renameProject> = ({ actor, project }, { name }) =>
  transaction(async () => {
    const renamed = await db().project.update({ where: { id: project.id }, data: { name } });
    await recordActivity(actor, {
      type: "project.renamed",
      summary: `renamed the project ${project.name} to ${name}`,
      href: routes.project(project.slug),
      projectId: project.id,
    });
    return summarizeProject(renamed);
  });
