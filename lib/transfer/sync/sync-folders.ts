import { moveFolder } from "../disk/checkout";
import { moveTaskFolder } from "@/lib/projects/tasks/contracts";
import { foldersAbove } from "@/lib/projects/documents/path-rules";
import { locate } from "@/lib/tfw/locate";
import { agreedVersion, keptSide, type Round } from "./round";
import { scanCheckout } from "./scan-checkout";
import { viewSides } from "./view-sides";

/**
 * Where a task has one folder here and another on the board, moves the older side's to the newer one's place.
 * Returns the keys of the tasks of which nobody can tell, and the clashing ones; their files must be left alone.
 */
export async function syncFolders(round: Round, clashing: Set<string>): Promise<Set<string>> {
  const moves = new Map<string, string>();
  // Also after a failure, or the moves that were made would look like deletions at the next sync.
  const undecided = await moveFolders(round, clashing, moves).finally(() =>
    renameFolders(round.bases, moves),
  );
  if (moves.size) Object.assign(round, await viewSides(round, await scanCheckout(round.root)));
  return undecided;
}

/** Notes in `moves` where each folder has gone. */
async function moveFolders(round: Round, clashing: Set<string>, moves: Map<string, string>) {
  const { client, root, project, bases, local, board, changes } = round;
  const synced = foldersOf([...bases.keys()].filter((path) => agreedVersion(round, path)));
  const onBoard = foldersOf(board.files.keys());
  const left = foldersOf(board.movedTo.keys());
  const everOnBoard = foldersOf(
    [...board.histories].flatMap(([path, history]) => (history.length ? path : [])),
  );
  const undecided = new Set(clashing);

  for (const [task, folders] of foldersOf(local.keys())) {
    const [here, there] = [onlyIn(folders, onBoard.get(task)), onlyIn(onBoard.get(task), folders)];
    if (!here || !there || clashing.has(task)) continue;
    const before = synced.get(task);
    let newer = keptSide(round, here);
    if (before?.has(there)) newer = "local";
    else if (left.get(task)?.has(here)) newer = "board";
    // A board that has never had the folder of the last sync was restored from before the move.
    else if (before?.has(here)) newer = everOnBoard.get(task)?.has(here) ? "board" : "local";

    if (!newer) {
      undecided.add(task);
      changes.push({ path: here, outcome: "conflict", detail: `on the board, ${task} is in ${there}` });
      continue;
    }
    const [from, to] = newer === "local" ? [there, here] : [here, there];
    if (newer === "local") {
      if (onBoard.get(task)?.size !== 1) continue;
      // The Task Board's links come with the checkout's own file; a second edit of them would conflict with it.
      await client.call(moveTaskFolder, { project: project.slug, task, folder: to, moveLinks: false });
    } else if (!moveFolder(root, round.spellOnDisk(from), round.spellOnDisk(to))) continue;
    for (const folder of [from, ...(before?.size === 1 ? before : [])])
      if (folder !== to) moves.set(folder, to);
    changes.push({
      path: from,
      outcome: "moved",
      detail: `to ${to}, ${newer === "local" ? "on the board" : "here"}`,
    });
  }
  return undecided;
}

/** The folders of each task, by its key. A loose file has none that could be moved. */
function foldersOf(paths: Iterable<string>) {
  const folders = new Map<string, Set<string>>();
  for (const path of paths) {
    const { taskKey, taskFolder } = locate(path);
    if (taskKey && taskFolder && path.startsWith(`${taskFolder}/`))
      folders.set(taskKey, (folders.get(taskKey) ?? new Set<string>()).add(taskFolder));
  }
  return folders;
}

/** The folder that one side has and the other lacks, if there is just one. */
function onlyIn(side: Set<string> | undefined, other: Set<string> | undefined) {
  const [folder, another] = [...(side ?? [])].filter((each) => !other?.has(each));
  return another ? undefined : folder;
}

function renameFolders<Value>(files: Map<string, Value>, moves: Map<string, string>): void {
  for (const [path, value] of moves.size ? [...files] : []) {
    const from = foldersAbove(path).findLast((folder) => moves.has(folder));
    if (from && files.delete(path)) files.set(moves.get(from) + path.slice(from.length), value);
  }
}
