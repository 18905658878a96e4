import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { readDocuments } from "@/lib/projects/documents/read-documents";
import { AppError } from "@/lib/core/errors";
import type * as contracts from "./contracts";

const MAX_READ_BYTES = 16 * 1024 * 1024;

export const readFiles: UseCase<typeof contracts.readFiles> = async ({ project }, { paths }) => {
  const { _sum } = await db().document.aggregate({
    where: { projectId: project.id, path: { in: paths }, deletedAt: null },
    _sum: { size: true },
  });
  if ((_sum.size ?? 0) > MAX_READ_BYTES)
    throw new AppError("too_large", "These files are over 16 MB together. Ask for fewer at a time.");
  const files = await readDocuments(project.id, paths);
  return {
    items: files.map(({ path, content }) => ({ path, content: Buffer.from(content).toString("base64") })),
  };
};
