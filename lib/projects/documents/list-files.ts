import { toPage } from "@/lib/core/api/contract";
import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { escapeLike } from "@/lib/core/db/like";
import type * as contracts from "./contracts";

export const listFiles: UseCase<typeof contracts.listFiles> = async ({ project }, input) => {
  const { prefix, outsideTasks, cursor, limit } = input;
  const files = await db().document.findMany({
    where: {
      projectId: project.id,
      deletedAt: null,
      path: { gt: cursor, startsWith: prefix && escapeLike(prefix) },
      ...(outsideTasks && { taskId: null }),
    },
    omit: { facts: true },
    orderBy: { path: "asc" },
    take: limit + 1,
  });
  return toPage(files, limit, ({ path }) => path);
};

export const getFilesVersion: UseCase<typeof contracts.getFilesVersion> = async ({ project }) => {
  const { _count, _sum, _max } = await db().document.aggregate({
    where: { projectId: project.id },
    _count: { deletedAt: true },
    _sum: { revision: true },
    _max: { updatedAt: true },
  });
  return { version: [_sum.revision, _count.deletedAt, _max.updatedAt?.getTime()].join(".") };
};
