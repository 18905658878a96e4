import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import type { History } from "@/lib/projects/documents/compare-copy";
import { followMovedPaths } from "@/lib/projects/tasks/follow-moved-paths";
import { decodeText } from "@/lib/tfw/encoding";
import type * as contracts from "./contracts";

export type FileHistory = NonNullable<ReturnType<Awaited<ReturnType<typeof loadHistories>>["get"]>>;

/** The board's revisions at each of these paths. A path in a task's former folder is followed to the new one. */
export async function loadHistories(projectId: string, paths: string[]) {
  const moved = await followMovedPaths(projectId, paths);
  const documents = await db().document.findMany({
    where: { projectId, path: { in: [...paths, ...moved.values()] } },
    select: {
      path: true,
      deletedAt: true,
      revisions: {
        select: {
          id: true,
          number: true,
          hash: true,
          origin: true,
          folderId: true,
          authorId: true,
          authorName: true,
        },
        orderBy: { number: "asc" },
      },
    },
  });
  const byPath = new Map(documents.map((document) => [document.path, document]));
  return new Map(
    paths.map((path) => {
      const movedTo = moved.get(path) ?? null;
      // The first release left deleted files behind when it moved a folder.
      const { revisions = [], deletedAt } = byPath.get(movedTo ?? path) ?? byPath.get(path) ?? {};
      const history: History = [...revisions.map(({ hash }) => hash), ...(deletedAt ? [null] : [])];
      return [path, { path, movedTo, history, revisions }];
    }),
  );
}

/** Empty where there is no such revision. */
export async function textOfRevision(revision: { id: string } | undefined): Promise<string> {
  if (!revision) return "";
  const { content } = await db().revision.findUniqueOrThrow({ where: { id: revision.id } });
  return decodeText(content).text;
}

export const readHistories: UseCase<typeof contracts.readHistories> = async ({ project }, { paths }) => ({
  items: [...(await loadHistories(project.id, paths)).values()],
});
