import { query } from "@/lib/core/db/sql";
import { foldersAbove, pathsOf } from "./path-rules";

/**
 * No disk can hold a file and a folder of one name. Returns those of the paths that would make such a pair, with the
 * project's files or with each other, each with the reason. A file that exists already is never among them.
 */
export async function findClashes(projectId: string, paths: string[]): Promise<Map<string, string>> {
  if (!paths.length) return new Map();
  const { files, folders } = await whatStandsAt(projectId, paths);
  const added = paths.filter((path) => !files.has(path));
  const clashes = new Map<string, string>();
  for (const path of added) if (folders.has(path)) clashes.set(path, "a folder has that name");
  for (const path of added) if (!clashes.has(path)) files.add(path);
  for (const path of added) {
    const file = foldersAbove(path).find((folder) => files.has(folder));
    if (file) clashes.set(path, `${file} is a file, not a folder`);
  }
  return clashes;
}

/** The files at and above these paths, and those of the paths that are folders. */
async function whatStandsAt(projectId: string, paths: string[]) {
  const near = [...new Set(paths.flatMap((path) => [path, ...foldersAbove(path)]))];
  // The range holds all that begins with `name/`, since "0" sorts right after "/".
  const rows = await query<{ path: string; isFile: boolean }>`
    SELECT path, true AS "isFile" FROM "Document"
    WHERE "projectId" = ${projectId} AND path = ANY(${near}::text[]) AND "deletedAt" IS NULL
    UNION ALL
    SELECT name, false FROM unnest(${paths}::text[]) AS name, LATERAL (
      SELECT 1 FROM "Document" WHERE "projectId" = ${projectId} AND "deletedAt" IS NULL
        AND (path || '/') COLLATE "C" > name || '/' AND (path || '/') COLLATE "C" < name || '0' LIMIT 1
    ) AS beneath`;
  return {
    files: new Set(pathsOf(rows.filter(({ isFile }) => isFile))),
    folders: new Set(pathsOf(rows.filter(({ isFile }) => !isFile))),
  };
}
