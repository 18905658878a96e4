import { askForKeyClashes, describeClash } from "../import/key-clashes";
import { locate } from "@/lib/tfw/locate";
import { hasHeld } from "./has-held";
import { agreedVersion, locationOf, type Round } from "./round";

/**
 * Reports each folder that is new here and holds another task than the one that has its key on the board.
 * Returns these keys. Their files must be left alone on both sides, or the two tasks would be mixed.
 */
export async function findClashingTasks(round: Round): Promise<Set<string>> {
  const { client, project, bases, local, board, keep, changes } = round;
  const keys = new Set<string>();
  if (!board.files.size) return keys;
  const synced = new Set(
    [...bases.keys()].flatMap((path) => (agreedVersion(round, path) ? locate(path).taskFolder : [])),
  );
  const here = new Set([...local.keys()].map((path) => locate(path).taskFolder));
  const unsynced = [...local.values()].filter(({ path }) => !synced.has(locate(path).taskFolder));

  for (const clash of await askForKeyClashes(client, project.slug, unsynced)) {
    const { task, folder, boardFolder, boardFile } = clash;
    const wasRenamed = synced.has(boardFolder) && !here.has(boardFolder) && hasSyncedFile(round, clash);
    const location = locationOf(round, folder + boardFile.path.slice(boardFolder.length));
    if (keep?.paths.includes(folder.normalize()) || wasRenamed || (await hasHeld(location, boardFile.hash)))
      continue;
    keys.add(task);
    const detail = `${describeClash(clash)}. If the two are one task, name this folder after --keep`;
    changes.push({ path: folder, outcome: "conflict", detail });
  }
  return keys;
}

/** Whether the folder has one of the files that the board's folder had at the last sync, unchanged. */
function hasSyncedFile(round: Round, { folder, boardFolder }: { folder: string; boardFolder: string }) {
  return [...round.local.values()].some(({ path, hashes }) => {
    const agreed =
      path.startsWith(`${folder}/`) && agreedVersion(round, boardFolder + path.slice(folder.length));
    return agreed && hashes.includes(agreed);
  });
}
