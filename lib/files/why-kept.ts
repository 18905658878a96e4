import type { Author } from "@/lib/auth/actor";
import { db } from "@/lib/db/client";
import { compareCopy, latestOf, type Version } from "@/lib/documents/compare-copy";
import { decodeText } from "@/lib/tfw/encoding";
import { holdsChanges, holdsMostOf } from "./import/holds-changes";
import type { FileHistory } from "./read-histories";

interface Copy {
  hash: string;
  content: Uint8Array;
  /** The board's version that the importer has seen, and means to replace. */
  baseHash: Version | undefined;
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
  return revisions.at(-1)?.origin === "edit" ? "it was edited on the board" : "the board has a newer version";
}

/**
 * A folder does not say which version it started from. The importer has seen what they last imported, or else the
 * first import if the copy is an edit of that. Whatever has changed since must be in the copy too.
 */
async function isBuiltOnLatest({ content }: Copy, { revisions }: FileHistory, { userId, name }: Author) {
  const imports = revisions.filter(({ origin }) => origin === "import");
  const own = imports.findLast(({ authorId, authorName }) => (authorId ?? authorName) === (userId ?? name));
  const latest = revisions.at(-1);
  const copy = decodeText(content).text;
  if (own === latest) {
    // One person, or one shared token, can have two folders. The stale one lacks all of the last import's change.
    const previous = revisions.at(-2);
    return !previous || !holdsChanges(copy, { before: await textOf(latest), after: await textOf(previous) });
  }
  const seen = await textOf(own ?? imports.find(({ number }) => number === 1));
  const before = own || holdsMostOf(copy, seen) ? seen : "";
  return holdsChanges(copy, { before, after: await textOf(latest) });
}

async function textOf(revision: { id: string } | undefined): Promise<string> {
  if (!revision) return "";
  const { content } = await db().revision.findUniqueOrThrow({ where: { id: revision.id } });
  return decodeText(content).text;
}
