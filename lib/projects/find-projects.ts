import type { UseCase } from "@/lib/core/api/operation";
import { visibleProjects } from "@/lib/accounts/auth/access";
import { db } from "@/lib/core/db/client";
import type { Project } from "@/lib/core/db/generated/client";
import type * as contracts from "./contracts";

export async function summarizeProject(project: Project) {
  return {
    ...project,
    taskCount: await db().task.count({ where: { projectId: project.id, archivedAt: null } }),
  };
}

export const listProjects: UseCase<typeof contracts.listProjects> = async ({ actor }) => {
  const projects = await db().project.findMany({
    where: visibleProjects(actor),
    orderBy: [{ isExample: "asc" }, { name: "asc" }],
    include: { _count: { select: { tasks: { where: { archivedAt: null } } } } },
  });
  return { items: projects.map((project) => ({ ...project, taskCount: project._count.tasks })) };
};

export const getProject: UseCase<typeof contracts.getProject> = ({ project }) => summarizeProject(project);
