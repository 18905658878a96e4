/** The hash of a file's bytes, or null where there is no such file. */
export type Version = string | null;

/** The hashes of a file's revisions, oldest first, and then null if it is deleted. Empty if it never existed. */
export type History = Version[];

type Standing = "same" | "newer" | "older" | "conflict";

export const latestOf = (history: History): Version => history.at(-1) ?? null;

/** The history once `version` is the latest. A deletion leaves no mark when the file comes back. */
export const continued = (history: History, version: Version): History =>
  latestOf(history) === version ? history : [...history.filter(Boolean), version];

/**
 * How a copy of a file stands to the board's: the one rule of import, sync and paste. Only a newer copy may
 * replace the board's, and only an older one may be replaced by it. `base` is the board's history as the copy last
 * agreed with it, where that is known. Histories are compared by content, since a restored board uses its
 * revision numbers again.
 */
export function compareCopy(copy: Version, board: History, base?: History): Standing {
  if (copy === latestOf(board)) return "same";
  if (!base) {
    if (copy === null || board.includes(copy)) return "older";
    return board.length ? "conflict" : "newer";
  }

  const agreed = latestOf(base);
  // A copy that went back to earlier bytes may be a deliberate undo, or a stale file copied over the checkout.
  const wentBack = copy !== null && copy !== agreed && board.includes(copy);
  const unlessItWentBack = wentBack ? "conflict" : "newer";
  if (latestOf(board) === agreed) return unlessItWentBack;

  // The board holds nothing that the copy has not seen, and lacks the base: it was restored from a backup.
  if (isSubsequence(board, base)) return unlessItWentBack;

  const shared = sharedLength(board, base);
  const continuesBase = shared >= base.filter(Boolean).length;
  if (continuesBase && copy === agreed) return "older";
  return copy !== null && board.slice(shared).includes(copy) ? "older" : "conflict";
}

function sharedLength(board: History, base: History): number {
  const firstDifference = base.findIndex((version, at) => version !== board[at]);
  return firstDifference < 0 ? base.length : firstDifference;
}

/** With gaps, because another checkout may have given a restored board only some of the revisions that it lost. */
function isSubsequence(part: History, whole: History): boolean {
  let found = 0;
  for (const version of whole) if (version === part[found]) found++;
  return found === part.length;
}
