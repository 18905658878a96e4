import { recordActivity } from "@/lib/accounts/record-activity";
import type { UseCase } from "@/lib/core/api/operation";
import { db, isUniqueViolation, transaction } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import type * as contracts from "./contracts";
import { slugify } from "./slugify";

export const createProject: UseCase<typeof contracts.createProject> = async (
  { actor },
  { name, slug: chosen },
) => {
  const slug = chosen ?? (await freeSlug(slugify(name) || "project"));
  try {
    return await transaction(async () => {
      const project = await db().project.create({ data: { name, slug } });
      await recordActivity(actor, {
        type: "project.created",
        summary: `created the project ${name}`,
        href: routes.project(slug),
        projectId: project.id,
      });
      return { ...project, taskCount: 0 };
    });
  } catch (error) {
    throw isUniqueViolation(error)
      ? new AppError("conflict", `The slug "${slug}" is taken. Choose another.`)
      : error;
  }
};

export async function freeSlug(wanted: string): Promise<string> {
  const alike = await db().project.findMany({
    where: { slug: { startsWith: wanted } },
    select: { slug: true },
  });
  const taken = new Set(alike.map(({ slug }) => slug));
  let slug = wanted;
  for (let number = 2; taken.has(slug); number++) slug = `${wanted}-${number}`;
  return slug;
}
