import { db } from "@/lib/core/db/client";
import { pathsOf } from "./path-rules";
import { spellingOf } from "./spelling";

/**
 * Returns a function that composes a path which a script sent as macOS spells it, so that one name never makes two
 * files. A file or folder that the first release stored decomposed keeps that spelling.
 */
async function storedSpelling(projectId: string, paths: string[]): Promise<(path: string) => string> {
  const storedPaths = async (path?: { in: string[] }) =>
    pathsOf(await db().document.findMany({ where: { projectId, path }, select: { path: true } }));
  const decomposed = paths.filter((path) => path !== path.normalize());
  const exact = new Set(decomposed.length ? await storedPaths({ in: decomposed }) : []);
  const unknown = new Set(decomposed.filter((path) => !exact.has(path)));
  const spell = spellingOf(unknown.size ? await storedPaths() : []);
  return (path) => (unknown.has(path) ? spell(path.normalize()) : path);
}

/** One path as the project stores it: see `storedSpelling`. */
export const storedPath = async (projectId: string, path: string) =>
  (await storedSpelling(projectId, [path]))(path);

export async function withStoredPaths<File extends { path: string }>(projectId: string, files: File[]) {
  const spell = await storedSpelling(projectId, pathsOf(files));
  return files.map((file) => ({ ...file, path: spell(file.path) }));
}
