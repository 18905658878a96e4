import { db } from "@/lib/db/client";

export async function versionsOnBoard(projectId: string, files: { path: string }[]) {
  const documents = await db().document.findMany({
    where: { projectId, path: { in: files.map(({ path }) => path) } },
    select: {
      path: true,
      hash: true,
      importedHash: true,
      deletedAt: true,
      revisions: { select: { hash: true, origin: true }, orderBy: { number: "desc" } },
    },
  });
  return new Map(documents.map((document) => [document.path, document]));
}

type OnBoard = ReturnType<Awaited<ReturnType<typeof versionsOnBoard>>["get"]>;

/**
 * Why the board keeps its own version of a file that arrives with this hash; null if it takes it. The file as it
 * was last imported is the base: only the side that left it has changed.
 */
export function whyKept(hash: string, board: OnBoard): string | null {
  if (!board) return null;
  const isBase = hash === board.importedHash;
  if (board.deletedAt) return isBase ? "it was deleted on the board" : null;
  if (hash === board.hash) return null;
  // Once an edit has been exported and imported, it is the base. A copy from before it must still not undo it.
  const isEdit = ["edit", "run"].includes(board.revisions[0]?.origin ?? "");
  if (isBase || (isEdit && board.revisions.some((revision) => revision.hash === hash)))
    return "it was edited on the board";
  return board.hash === board.importedHash ? null : "it was changed both on the board and in this copy";
}
