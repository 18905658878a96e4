import { recordActivity } from "@/lib/accounts/record-activity";
import type { ProjectContext } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { lockingDocuments, writeDocuments } from "@/lib/projects/documents/write-documents";
import { routes } from "@/lib/core/routes";
import { PLANTED_TASKS } from "../planted";

/** A task that already has one of their keys is left as it is. */
export function addPlantedTasks({ actor, project }: ProjectContext) {
  const tasks = PLANTED_TASKS.map(({ key }) => key);
  return lockingDocuments(project, async () => {
    const taken = await db().task.findMany({
      where: { projectId: project.id, key: { in: tasks } },
      select: { key: true },
    });
    const missing = PLANTED_TASKS.filter(({ key }) => !taken.some((task) => task.key === key));
    if (!missing.length) return { tasks };
    await writeDocuments(
      project,
      missing.map(({ path, text }) => ({ path, content: text })),
      { author: actor, origin: "edit", note: "An example with planted flaws" },
    );
    await recordActivity(actor, {
      type: "experiment.tasks_added",
      summary: `added the example tasks ${missing.map(({ key }) => key).join(", ")}`,
      href: routes.project(project.slug),
      projectId: project.id,
    });
    return { tasks };
  });
}
