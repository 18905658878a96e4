import { randomUUID } from "node:crypto";
import type { Author } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { lockRow } from "@/lib/core/db/locks";
import { restartableTransaction } from "@/lib/core/db/outside-locks";
import type { Document, Project } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { ensureTasks } from "../tasks/ensure-tasks";
import { refreshTasks } from "../tasks/refresh-tasks";
import { encodeLike } from "@/lib/tfw/encoding";
import { findClashes } from "./find-clashes";
import { parseFiles, type ParsedFile } from "./parse-files";
import { fileFault, pathsOf } from "./path-rules";
import { readDocuments } from "./read-documents";
import { keepIfLong } from "./recent-revisions";
import { storeRevisions } from "./store-revisions";

export interface Provenance {
  author: Author;
  origin: "import" | "sync" | "paste" | "edit" | "run";
  note?: string;
  runId?: string;
  /** For an import: identifies the folder on the importer's disk. */
  folderId?: string;
}

export interface DocumentWrite {
  path: string;
  /** Text keeps the encoding and line ends of the revision that it replaces. */
  content: string | Uint8Array;
  /** The revision that the change was made to, 0 for a new file. Any other current one is a conflict. */
  baseRevision?: number;
}

interface Written {
  id: string;
  path: string;
  revision: number;
  revisionId: string;
  changed: boolean;
}

type ProjectRef = Pick<Project, "id">;

/** The project that each open transaction has locked. */
const lockHeldBy = new WeakMap<object, string>();

/**
 * A transaction in which nobody else changes the project's documents: read, decide and write inside it. It starts
 * again after a long text has been read on a thread, so `work` must change nothing but the database.
 */
export function lockingDocuments<T>(project: ProjectRef, work: () => Promise<T>): Promise<T> {
  return restartableTransaction(async () => {
    if (lockHeldBy.get(db()) !== project.id && !(await lockRow("Project", project.id)))
      throw new AppError("not_found", "The project has been deleted.");
    lockHeldBy.set(db(), project.id);
    return work();
  });
}

/** Adds a revision to each file that differs, all or none, and brings tasks, ledger and search up to date. */
export function writeDocuments(project: ProjectRef, writes: DocumentWrite[], provenance: Provenance) {
  return lockingDocuments(project, async () => {
    const stored = await storedAt(project, pathsOf(writes));
    const live = pathsOf(stored.filter(({ deletedAt }) => !deletedAt));
    const current = new Map((await readDocuments(project.id, live)).map((file) => [file.path, file]));
    const files = writes.map(({ path, content, baseRevision }) => {
      const existing = current.get(path);
      const revision = existing?.revision ?? 0;
      if (baseRevision !== undefined && baseRevision !== revision) {
        const message = baseRevision ? `${path} has changed since you opened it.` : `${path} already exists.`;
        throw new AppError("conflict", message, { path, revision });
      }
      const bytes = typeof content === "string" ? encodeLike(existing?.content, content) : content;
      const fault = fileFault(path, bytes.length);
      if (fault) throw new AppError("invalid", `${path} cannot be saved: ${fault}.`);
      return { path, content: bytes };
    });
    return storeFiles(project, await parseFiles(files), provenance, stored);
  });
}

/** A deleted document keeps its revisions, and writing to the path again continues them. */
export function deleteDocuments(project: ProjectRef, paths: string[], author: Author) {
  return lockingDocuments(project, async () => {
    const gone = await db().document.updateManyAndReturn({
      where: { projectId: project.id, path: { in: paths }, deletedAt: null },
      data: { deletedAt: new Date(), updatedAt: new Date() },
      select: { id: true, taskId: true, kind: true, path: true },
    });
    await db().searchEntry.deleteMany({ where: { id: { in: gone.map(({ id }) => id) } } });
    await refreshAfter(project.id, gone, author);
  });
}

/** Brings tasks up to date with changed documents, and records the quoted passages that their sources have lost. */
export async function refreshAfter(
  ...[id, changed, author, options]: Parameters<typeof refreshTasks>
): Promise<void> {
  const writes = await refreshTasks(id, changed, author, options);
  const note = "A quoted passage has gone from its source";
  if (writes.length) await writeDocuments({ id }, writes, { author, origin: "edit", note });
}

/** The documents at these paths, deleted ones too. */
const storedAt = (project: ProjectRef, paths: string[]) =>
  query<Pick<Document, "id" | "path" | "hash" | "revision" | "revisionId" | "deletedAt">>`
    SELECT id, path, hash, revision, "revisionId", "deletedAt" FROM "Document"
    WHERE "projectId" = ${project.id} AND path = ANY(${paths}::text[])`;

/** The step under `writeDocuments`, for bulk work that parses before it takes the lock. Call it with the lock held. */
export async function storeFiles(
  project: ProjectRef,
  files: ParsedFile[],
  provenance: Provenance,
  stored?: Awaited<ReturnType<typeof storedAt>>,
): Promise<Written[]> {
  const peoples = files.find(({ kind }) => kind === "decision" || kind === "accepted");
  if (peoples && provenance.origin === "run")
    throw new AppError(
      "invalid",
      `A run cannot write ${peoples.path}: only people record a decision or accept a fact.`,
    );
  const existing = stored ?? (await storedAt(project, pathsOf(files)));
  const byPath = new Map(existing.map((document) => [document.path, document]));
  const added = files.flatMap(({ path }) => (byPath.get(path)?.deletedAt === null ? [] : path));
  const [clash] = await findClashes(project.id, added);
  if (clash) throw new AppError("invalid", `${clash[0]} cannot be saved: ${clash[1]}.`);
  const taskIds = await ensureTasks(
    project.id,
    files.flatMap(({ taskKey }) => taskKey ?? []),
  );

  const rows = files.map((file) => {
    const old = byPath.get(file.path);
    const same = old && old.hash === file.hash && !old.deletedAt;
    return {
      ...file,
      id: old?.id ?? randomUUID(),
      taskId: taskIds.get(file.taskKey ?? "") ?? null,
      revision: same ? old.revision : (old?.revision ?? 0) + 1,
      revisionId: same ? old.revisionId : randomUUID(),
      changed: !same,
    };
  });
  const changed = rows.filter((row) => row.changed);
  if (!changed.length) return rows;

  await storeRevisions(project.id, changed, provenance);
  for (const { revisionId, content } of changed) keepIfLong(revisionId, content);
  await refreshAfter(project.id, changed, provenance.author);
  return rows;
}
