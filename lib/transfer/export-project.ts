import { TextReader, Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js/lib/zip-native.js";
import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { ARCHIVED_TASKS_PATH, pathsOf } from "@/lib/projects/documents/path-rules";
import { readDocuments } from "@/lib/projects/documents/read-documents";
import { listArchivedTasks } from "./archived-tasks";
import type * as contracts from "./contracts";
import { exportNames } from "./export-names";
import { inBatches } from "./in-batches";

/** Streamed, so that a project of any size takes little memory. */
export const exportProject: UseCase<typeof contracts.exportProject> = async ({ project }) => {
  const files = await db().document.findMany({
    where: { projectId: project.id, deletedAt: null },
    select: { path: true, size: true },
    orderBy: { path: "asc" },
  });
  const renamed = exportNames(files);
  const archived = await listArchivedTasks(project.id);
  let fail = (_error: unknown) => {};
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) => void (fail = (error) => controller.error(error)),
  });
  async function write() {
    const zip = new ZipWriter(writable, { useWebWorkers: false });
    for (const batch of inBatches(files)) {
      const paths = pathsOf(batch);
      for (const { path, content, updatedAt } of await readDocuments(project.id, paths))
        await zip.add(`${project.slug}-export/${renamed.get(path) ?? path}`, new Uint8ArrayReader(content), {
          lastModDate: updatedAt,
        });
    }
    if (archived.count)
      await zip.add(`${project.slug}-export/${ARCHIVED_TASKS_PATH}`, new TextReader(archived.text));
    await zip.close();
  }
  write().catch(fail);
  return { name: `${project.slug}.zip`, type: "application/zip", body: readable };
};
