import type { Author } from "@/lib/core/actor";
import { compareCopy, latestOf, type Version } from "@/lib/projects/documents/compare-copy";
import { decodeText } from "@/lib/tfw/encoding";
import { distance, holdsChanges, holdsMostOf, undoesChanges } from "./import/compare-lines";
import { textOfRevision, type FileHistory } from "./read-histories";

/** How many of a file's earlier revisions a copy is measured against. */
const ANCESTORS = 20;

interface Copy {
  hash: string;
  content: Uint8Array;
  /** The board's version that the importer has seen, and means to replace. */
  baseHash: Version | undefined;
  /** Identifies the folder on the importer's disk. An import from a browser or a zip has none. */
  folderId: string | undefined;
}

/** Why the board keeps its own version of an imported file; null if it takes the copy. */
export async function whyKept(copy: Copy, board: FileHistory, importer: Author) {
  const boardHash = latestOf(board.history);
  const standing = compareCopy(copy.hash, board.history);
  if (standing === "same" || standing === "newer" || copy.baseHash === boardHash) return null;
  const conflict = standing === "conflict";
  if (conflict && boardHash && (await isBuiltOnLatest(copy, board, importer))) return null;
  return { reason: describe(board, conflict), conflict, boardHash };
}

function describe({ history, revisions }: FileHistory, conflict: boolean): string {
  if (!latestOf(history)) return `it was deleted on the board${conflict ? ", and changed in this copy" : ""}`;
  if (conflict) return "it was changed both on the board and in this copy";
  const wasEdited = ["edit", "paste"].includes(revisions.at(-1)?.origin ?? "");
  return wasEdited ? "it was edited on the board" : "the board has a newer version";
}

/** A folder does not say which version it started from, so the copy's lines have to show it. */
async function isBuiltOnLatest({ content, folderId }: Copy, { revisions }: FileHistory, importer: Author) {
  const imports = revisions.filter(({ origin }) => origin === "import");
  const own = imports.findLast(
    ({ authorId, authorName }) => (authorId ?? authorName) === (importer.userId ?? importer.name),
  );
  const [copy, latest] = [decodeText(content).text, await textOfRevision(revisions.at(-1))];

  if (own !== revisions.at(-1)) {
    // The importer has seen what they last imported, or else the first import if the copy is an edit of that.
    const seen = await textOfRevision(own ?? imports.find(({ number }) => number === 1));
    const before = own || holdsMostOf(copy, seen) ? seen : "";
    return holdsChanges(copy, { before, after: latest });
  }
  // The board's version came from this same folder, so the copy builds on it, unless an old file was put back.
  if (folderId && folderId === own?.folderId)
    return !undoesChanges(copy, { before: await textOfRevision(revisions.at(-2)), after: latest });

  // One person or token can import from two folders. A stale copy is at least as close to an earlier revision as to the latest.
  if (revisions.length === 1) return !folderId || !own?.folderId || holdsMostOf(copy, latest);
  const fromLatest = distance(copy, latest);
  for (const earlier of revisions.slice(-ANCESTORS - 1, -1)) {
    const text = await textOfRevision(earlier);
    if (distance(text, latest) && distance(copy, text) <= fromLatest) return false;
  }
  return true;
}
