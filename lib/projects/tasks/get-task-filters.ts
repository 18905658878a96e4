import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { byNaturalOrder } from "@/lib/core/text";
import type * as contracts from "./contracts";
import { loadProjectConfig } from "./project-config";

export const getTaskFilters: UseCase<typeof contracts.getTaskFilters> = async ({ project }) => {
  const { statuses } = await loadProjectConfig(project.id);
  const groups = await db().task.groupBy({
    by: ["status", "owner"],
    where: { projectId: project.id },
    _count: { _all: true, archivedAt: true },
  });
  const counts = new Map<string, number>();
  for (const { status, _count } of groups)
    counts.set(status, (counts.get(status) ?? 0) + _count._all - _count.archivedAt);
  const undeclared = [...counts]
    .filter(([id, count]) => count && !statuses.some((status) => status.id === id))
    .sort(([a], [b]) => byNaturalOrder(a, b));
  return {
    statuses: [
      ...statuses.map((status) => ({ ...status, count: counts.get(status.id) ?? 0, declared: true })),
      ...undeclared.map(([id, count]) => ({ id, emoji: null, description: null, count, declared: false })),
    ],
    owners: [...new Set(groups.flatMap(({ owner }) => owner ?? []))].sort(byNaturalOrder),
    archived: groups.reduce((sum, { _count }) => sum + _count.archivedAt, 0),
  };
};
