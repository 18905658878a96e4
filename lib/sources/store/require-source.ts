import { AppError } from "@/lib/core/errors";
import { baseName } from "@/lib/projects/documents/path-rules";
import { listSourceFiles, type ListedSource } from "./load-sources";

export interface TaskRef {
  id: string;
  projectId: string;
  key: string;
}

/** A source's document, followed by any others that have its number. */
export async function requireSourceFiles({ projectId, key }: TaskRef, id: string) {
  const files = await listSourceFiles(projectId, key);
  const [first, ...others] = files.filter((file) => file.id === id.toUpperCase());
  if (!first) throw new AppError("not_found", `${key} has no source ${id}.`);
  return [first, ...others] as const;
}

/** The source that a change is meant for. Where two documents share the number, that would be a guess. */
export async function requireSource(task: TaskRef, id: string): Promise<ListedSource> {
  const [source, other] = await requireSourceFiles(task, id);
  if (other)
    throw new AppError(
      "conflict",
      `${baseName(source.path)} and ${baseName(other.path)} are both ${source.id}. Give one a new number first, on the Sources tab.`,
    );
  return source;
}

export function assertSeen({ id, path, revision }: ListedSource, baseRevision: number): void {
  if (revision !== baseRevision)
    throw new AppError("conflict", `${id} has changed since you opened it. Look at it again first.`, {
      path,
      revision,
    });
}

/** A source as operations return it. */
export const toReply = ({ details, ...source }: ListedSource) => ({ ...details, ...source });
