import { AppError } from "@/lib/core/errors";
import { MAX_FILE_BYTES } from "@/lib/projects/documents/path-rules";
import { lockingDocuments, writeDocuments, type Provenance } from "@/lib/projects/documents/write-documents";
import { loadTask } from "@/lib/projects/tasks/load-task";
import { folderOf } from "@/lib/projects/tasks/new-task-files";
import { sourcePath, writeSource, type SourceDetails } from "@/lib/tfw/evidence/source-file";
import { hideSecretsOf, withoutSecrets } from "./hide-secrets";
import { takeSourceNumber } from "./take-source-number";

export interface SourceContent {
  details: SourceDetails;
  body: string;
}

/** Room for the front matter, which a title or a dispute may lengthen later. */
const MAX_BODY_BYTES = MAX_FILE_BYTES - 64 * 1024;

/** A source as it may be stored: within a document's size, and without the secrets of its address. */
export function storable({ details, body }: SourceContent): SourceContent {
  const size = Buffer.byteLength(body);
  if (size > MAX_BODY_BYTES)
    throw new AppError(
      "too_large",
      `Its text has ${(size / 2 ** 20).toFixed(1)} MB, and a document holds under ${MAX_FILE_BYTES / 2 ** 20} MB. Add it in parts.`,
    );
  const { url, title, gaps } = details;
  const hide = (text: string) => hideSecretsOf(url, text);
  return {
    details: { ...details, url: url && withoutSecrets(url), title: hide(title), gaps: gaps?.map(hide) },
    body: hide(body),
  };
}

/** Writes new sources into the task's folder, all or none. An `id` must come from `takeSourceNumber`. */
export const saveSources = (
  projectId: string,
  taskKey: string,
  sources: (SourceContent & { id?: string })[],
  provenance: Provenance,
) =>
  lockingDocuments({ id: projectId }, async () => {
    const task = await loadTask(projectId, taskKey);
    const writes = [];
    for (const source of sources) {
      const { details, body } = storable(source);
      const id = source.id ?? (await takeSourceNumber(task));
      const path = sourcePath(folderOf(task), id, details.title);
      writes.push({ id, path, content: writeSource(details, body), baseRevision: 0 });
    }
    await writeDocuments({ id: projectId }, writes, provenance);
    return writes.map(({ id, path }) => ({ id, path }));
  });
