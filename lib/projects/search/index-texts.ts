import { execute, sql } from "@/lib/core/db/sql";

/**
 * In characters of one entry's words, about 6,000 different ones. Merging a book's words into the index would hold
 * up the embedded database for a second, so such entries stay out of it, and each search reads them.
 */
const MANY_WORDS = 50_000;

interface Indexed {
  /** A document's id, or a task's for its title. */
  id: string;
  taskId: string | null;
  /** From `indexWords`. */
  words: string;
}

/** The statement of `indexTexts`, for a caller that makes it part of its own. */
export const indexing = (projectId: string, entries: Indexed[]) => sql`
    INSERT INTO "SearchEntry" (id, "projectId", "taskId", "isLong", words, "manyWords")
    SELECT id, ${projectId}, "taskId", long, CASE WHEN long THEN '' ELSE vector END, CASE WHEN long THEN vector END
    FROM json_to_recordset(${JSON.stringify(entries)}::json) AS entry(id text, "taskId" text, words text),
      LATERAL (
        SELECT length(words) >= ${MANY_WORDS}::int AS long, array_to_tsvector(string_to_array(words, ' ')) AS vector
      ) made
    ON CONFLICT (id) DO UPDATE SET "taskId" = excluded."taskId", "isLong" = excluded."isLong",
      words = excluded.words, "manyWords" = excluded."manyWords"`;

export async function indexTexts(projectId: string, entries: Indexed[]): Promise<void> {
  if (entries.length) await execute`${indexing(projectId, entries)}`;
}

/** The condition that a row of `SearchEntry` matches a query from `toTsQuery`. */
export const entryMatches = (query: string) =>
  sql`(words @@ ${query}::tsquery OR "isLong" AND "manyWords" @@ ${query}::tsquery)`;

/** After bulk writes: merges the index's backlog and renews the statistics, so that the next query is fast too. */
export async function tidySearchIndex(): Promise<void> {
  await execute`SELECT gin_clean_pending_list('"SearchEntry_words_idx"')`;
  await execute`ANALYZE "SearchEntry", "Task", "Document"`;
}
