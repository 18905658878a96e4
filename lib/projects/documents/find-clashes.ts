import { db } from "@/lib/core/db/client";
import { foldersAbove, pathsOf } from "./path-rules";

/**
 * No disk can hold a file and a folder of one name. Returns those of the paths that would make such a pair, with the
 * project's files or with each other, each with the reason. A file that exists already is never among them.
 */
export async function findClashes(projectId: string, paths: string[]): Promise<Map<string, string>> {
  if (!paths.length) return new Map();
  const near = [...new Set(paths.flatMap((path) => [path, ...foldersAbove(path)]))];
  const stored = await db().document.findMany({
    where: { projectId, path: { in: near }, deletedAt: null },
    select: { path: true },
  });
  const files = new Set(pathsOf(stored));
  const added = paths.filter((path) => !files.has(path));
  const clashes = new Map<string, string>();
  for (const { path } of await foldersAmong(projectId, added)) clashes.set(path, "a folder has that name");
  for (const path of added) if (!clashes.has(path)) files.add(path);
  for (const path of added) {
    const file = foldersAbove(path).find((folder) => files.has(folder));
    if (file) clashes.set(path, `${file} is a file, not a folder`);
  }
  return clashes;
}

/** Those of the paths that are folders. The range holds all that begins with `name/`, since "0" sorts right after "/". */
async function foldersAmong(projectId: string, paths: string[]) {
  if (!paths.length) return [];
  return db().$queryRaw<{ path: string }[]>`
    SELECT name AS path FROM unnest(${paths}::text[]) AS name, LATERAL (
      SELECT 1 FROM "Document" WHERE "projectId" = ${projectId} AND "deletedAt" IS NULL
        AND (path || '/') COLLATE "C" > name || '/' AND (path || '/') COLLATE "C" < name || '0' LIMIT 1
    ) AS beneath`;
}
