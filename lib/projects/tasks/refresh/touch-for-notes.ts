import { query } from "@/lib/core/db/sql";
import { groupBy } from "@/lib/core/group-by";
import { locate } from "@/lib/tfw/locate";
import type { DocumentFacts, DocumentKind } from "@/lib/tfw/types";

export interface ChangedDocument {
  taskId: string | null;
  kind: string;
  /** Both are given for a document that has been written. */
  path?: string;
  facts?: DocumentFacts;
}

/** Outside an iteration, a task's row takes nothing from files of these kinds but their folder and what they cite. */
const NOTE_KINDS: DocumentKind[] = ["other", "journal", "onb", "rf", "review", "review-stage", "accepted"];

/** The task folder that holds a note. Null for any other document. */
function folderOfNote({ path, facts }: ChangedDocument) {
  if (!path || !facts || !NOTE_KINDS.includes(facts.kind)) return null;
  const { iteration, taskFolder } = locate(path);
  return iteration === null && !facts.citations?.some(({ task }) => task) ? taskFolder : null;
}

/**
 * Marks as updated the tasks in which only notes were written, beside their HL, since nothing else follows from that.
 * Gives the ids of the other tasks. One that cites another task is among those: the note may have been what did.
 */
export async function touchForNotes(changed: ChangedDocument[]): Promise<string[]> {
  const byTask = [...groupBy(changed, ({ taskId }) => taskId)];
  const noted = byTask.flatMap(([id, documents]) => {
    const [folder, another] = new Set(documents.map(folderOfNote));
    return id && folder && another === undefined ? { id, folder } : [];
  });
  const done = noted.length
    ? await query<{ id: string }>`
        UPDATE "Task" SET "updatedAt" = now() AT TIME ZONE 'UTC'
        WHERE id = ANY(${noted.map(({ id }) => id)}::text[]) AND "citedTasks" = '{}'
          AND folder = ${JSON.stringify(Object.fromEntries(noted.map(({ id, folder }) => [id, folder])))}::jsonb ->> id
          AND EXISTS (
            SELECT FROM "Document" WHERE "taskId" = "Task".id AND kind = 'hl' AND "deletedAt" IS NULL
              AND starts_with(path, folder || '/'))
        RETURNING id`
    : [];
  const settled = new Set(done.map(({ id }) => id));
  return byTask.flatMap(([id]) => (id && !settled.has(id) ? id : []));
}
