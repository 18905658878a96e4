import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { plural } from "@/lib/core/text";
import { listArchivedTasks } from "./archived-tasks";
import type * as contracts from "./contracts";

export const describeExport: UseCase<typeof contracts.describeExport> = async ({ project }) => {
  const where = { projectId: project.id };
  const current = { ...where, deletedAt: null };
  const files = await db().document.count({ where: current });
  const counts = {
    run: await db().run.count({ where }),
    experiment: await db().experiment.count({ where }),
    comment: await db().comment.count({ where: { thread: where } }),
    "earlier revision": (await db().revision.count({ where: { document: current } })) - files,
    "deleted file": (await db().document.count({ where })) - files,
    "gate rule": await db().gateRule.count({ where }),
  };
  const counted = Object.entries(counts).flatMap(([what, count]) => (count ? plural(count, what) : []));
  return {
    archivedTasks: await listArchivedTasks(project.id),
    leftBehind: [...counted, "the activity log", "who has access"],
  };
};
