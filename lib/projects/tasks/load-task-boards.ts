import { db } from "@/lib/core/db/client";
import type { DocumentFacts } from "@/lib/tfw/types";

/** The project's files that hold a Task Board, by path. Where two list a task, the first counts. */
export async function loadTaskBoards(projectId: string) {
  const files = await db().document.findMany({
    where: { projectId, kind: "board", deletedAt: null },
    select: { path: true, facts: true },
  });
  return files
    .flatMap(({ path, facts }) => {
      const rows = (facts as DocumentFacts).board;
      return rows ? { path, rows } : [];
    })
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}
