import { baseName } from "@/lib/projects/documents/path-rules";
import { locate } from "@/lib/tfw/locate";

export const OTHER_REPOSITORY = "it is another git repository: a submodule, a clone or a worktree";

const PROJECT_PART = /^(?:\.tfw|(?:docs?\/)?(?:tasks?|workspaces?|задачи))$/i;

/**
 * Whether a folder that holds these names is another project, or another branch of this one, whose tasks would be
 * mixed with the project's own. The method's folder, that of all tasks and that of one task may be submodules.
 */
export const isOtherRepository = (folder: string, names: string[]) =>
  folder !== "" &&
  names.includes(".git") &&
  !PROJECT_PART.test(folder) &&
  !names.some((name) => locate(`${folder}/${name}`).kind === "hl");

/** The other repositories in a complete listing of files. */
export function otherRepositoriesIn(paths: string[]): Set<string> {
  const gitFolders = paths.flatMap((path) => /^(.+?)\/\.git(?:\/|$)/.exec(path)?.[1] ?? []);
  const names = new Map(gitFolders.map((folder) => [folder, [".git"]]));
  for (const path of paths) names.get(path.slice(0, -baseName(path).length - 1))?.push(baseName(path));
  return new Set([...names].flatMap(([folder, inside]) => (isOtherRepository(folder, inside) ? folder : [])));
}
