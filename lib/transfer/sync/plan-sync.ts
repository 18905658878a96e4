import { compareCopy, latestOf, type Version } from "@/lib/projects/documents/compare-copy";
import { hasHeld } from "./has-held";
import { boardHistory, localVersion, locationOf, type Round } from "./round";

export interface Step {
  path: string;
  /** `push` and `pull` also carry deletions: the side they start from is then null. */
  action: "agree" | "push" | "pull" | "conflict";
  local: Version;
  board: Version;
}

const ACTIONS = { same: "agree", newer: "push", older: "pull", conflict: "conflict" } as const;

/** What to do with one file: the older side takes the newer one's. */
export async function planStep(round: Round, path: string): Promise<Step> {
  const history = boardHistory(round, path);
  const sides = { path, local: localVersion(round, path), board: latestOf(history) };
  const { local, board } = sides;
  const base = round.bases.get(path);
  if (base && board === latestOf(base.history) && local !== board && base.undoable.includes(local))
    return { ...sides, action: "push" };

  // Before a file's first sync, only git can show that the checkout has seen what the board holds.
  const isInGit =
    !base && local && board && local !== board && (await hasHeld(locationOf(round, path), board));
  return { ...sides, action: ACTIONS[compareCopy(local, history, isInGit ? history : base?.history)] };
}

export const isDeletion = ({ action, local, board }: Step) =>
  (action === "push" && !local) || (action === "pull" && !board);

const MANY = 10;
const FEW = 3;

/** Ten files, or three if that is half of all: more likely a mistake than a clean-up. */
export const areMany = (deletions: number, known: number) =>
  deletions >= MANY || (deletions >= FEW && deletions * 2 >= known);
