import { execute, query, sql } from "@/lib/core/db/sql";
import { type Comment } from "@/lib/core/db/generated/client";
import { indexWords, toTsQuery } from "./words";

const BATCH = 500;

type Said = Pick<Comment, "id" | "body" | "suggestion">;

export const textOfComment = ({ body, suggestion }: Omit<Said, "id">) => `${body}\n${suggestion ?? ""}`;

/** A comment's words are in its own row, so they go when it does, or its thread, run or task. */
export async function indexComments(comments: Said[]): Promise<void> {
  const entries = comments.map((one) => ({
    id: one.id,
    body: one.body,
    words: indexWords(textOfComment(one)),
  }));
  // The body is compared, because someone may have reworded the comment since it was read.
  await execute`
    UPDATE "Comment" comment SET words = array_to_tsvector(string_to_array(entry.words, ' '))
    FROM json_to_recordset(${JSON.stringify(entries)}::json) AS entry(id text, body text, words text)
    WHERE comment.id = entry.id AND comment.body = entry.body`;
}

/** For comments from an earlier release, or from its backups. */
export async function indexOldComments(): Promise<void> {
  for (let after: string | undefined = ""; after !== undefined;) {
    const batch: Said[] = await query`
      SELECT id, body, suggestion FROM "Comment" WHERE words IS NULL AND NOT "isHandover" AND id > ${after}
      ORDER BY id LIMIT ${BATCH}`;
    if (batch.length) await indexComments(batch);
    after = batch.at(BATCH - 1)?.id;
  }
}

/** A query for the `id` and `taskId` of the comments with these terms. Those on a deleted file cannot be opened. */
export const commentsMatching = (projectIds: string[], terms: string[]) => sql`
  SELECT comment.id, CASE WHEN document.id IS NULL THEN thread."taskId" ELSE document."taskId" END AS "taskId"
  FROM "Comment" comment JOIN "Thread" thread ON thread.id = comment."threadId"
    LEFT JOIN "Document" document ON document.id = thread."documentId"
  WHERE comment.words @@ ${toTsQuery(terms)}::tsquery AND thread."projectId" = ANY(${projectIds}::text[])
    AND document."deletedAt" IS NULL`;
