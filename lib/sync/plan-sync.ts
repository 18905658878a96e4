import { locate } from "@/lib/tfw/locate";

/** Path to hash. */
export type Hashes = Map<string, string>;

interface Sides {
  /** What both sides held when they last agreed. */
  base: Hashes;
  local: Hashes;
  board: Hashes;
}

export interface Step {
  path: string;
  /** `push` and `pull` also carry deletions: the side they start from then has no hash. */
  action: "agree" | "push" | "pull" | "conflict";
  local?: string;
  board?: string;
}

/** A three-way comparison of every file. The side that still equals the base takes the other's change. */
export function planSync({ base, local, board }: Sides): Step[] {
  return [...new Set([...base.keys(), ...local.keys(), ...board.keys()])].sort().map((path) => {
    const sides = { path, local: local.get(path), board: board.get(path) };
    if (sides.local === sides.board) return { ...sides, action: "agree" };
    if (sides.board === base.get(path)) return { ...sides, action: "push" };
    return { ...sides, action: sides.local === base.get(path) ? "pull" : "conflict" };
  });
}

export const isDeletion = ({ action, local, board }: Step) =>
  (action === "push" && !local) || (action === "pull" && !board);

const MANY = 10;
const FEW = 3;

/** Ten files, or three if that is half of all: more likely a mistake than a clean-up. */
export const areMany = (deletions: number, known: number) =>
  deletions >= MANY || (deletions >= FEW && deletions * 2 >= known);

/** Task folders that one side has moved or renamed since the base, and that the other still has. */
export function findMoves(base: Hashes, mover: Hashes, other: Hashes) {
  const [before, here, there] = [foldersOf(base), foldersOf(mover), foldersOf(other)];
  return [...here].flatMap(([task, folders]) => {
    const [[to], [from]] = [folders, before.get(task) ?? []];
    const others = there.get(task);
    const moved = to && from && folders.size === 1 && to !== from && others?.has(from) && !others.has(to);
    return moved ? [{ task, from, to }] : [];
  });
}

function foldersOf(hashes: Hashes) {
  const folders = new Map<string, Set<string>>();
  for (const path of hashes.keys()) {
    const { taskKey, taskFolder } = locate(path);
    if (taskKey && taskFolder)
      folders.set(taskKey, (folders.get(taskKey) ?? new Set<string>()).add(taskFolder));
  }
  return folders;
}
