import { post } from "@/lib/core/db/sql";
import { PARSER_VERSION } from "@/lib/tfw/read-document";
import { indexing } from "../search/index-texts";
import type { ParsedFile } from "./parse-files";
import type { Provenance } from "./write-documents";

/** A file with the document that it belongs to, and the revision that it becomes. */
interface NewRevision extends ParsedFile {
  id: string;
  taskId: string | null;
  revision: number;
  revisionId: string;
}

/** Stores the revisions, their documents' rows and their words, in one statement. */
export async function storeRevisions(projectId: string, files: NewRevision[], provenance: Provenance) {
  const { author, origin, note, runId, folderId } = provenance;
  const texts = files.map(({ id, taskId, words }) => ({ id, taskId, words }));
  let end = 0;
  const documents = files.map(({ content, words, ...row }) => {
    const start = end;
    end += content.length;
    return { ...row, start, size: content.length };
  });
  // One value of bytes travels as it is, where a list of them would travel as text of twice the size.
  const bytes = Buffer.concat(files.map(({ content }) => content));
  await post`
    WITH file AS (
      SELECT * FROM jsonb_to_recordset(${JSON.stringify(documents)}::jsonb) AS file(id text, "taskId" text,
        path text, kind text, revision int, "revisionId" text, hash text, start int, size int, facts jsonb)
    ), indexed AS (${indexing(projectId, texts)}
    ), revised AS (
      INSERT INTO "Revision" (id, "documentId", number, content, hash, origin, "folderId", note, "runId",
        "authorId", "authorName", "createdAt")
      SELECT "revisionId", id, revision, substring(${bytes}::bytea FROM start + 1 FOR size), hash, ${origin},
        ${folderId}, ${note}, ${runId}, ${author.userId}, ${author.name}, ${new Date()}::timestamp
      FROM file
    )
    INSERT INTO "Document" (id, "projectId", "taskId", path, kind, revision, "revisionId", hash, size, facts,
      "parserVersion", "updatedAt")
    SELECT id, ${projectId}, "taskId", path, kind, revision, "revisionId", hash, size, facts,
      ${PARSER_VERSION}::int, now() AT TIME ZONE 'UTC'
    FROM file
    ON CONFLICT (id) DO UPDATE SET "taskId" = excluded."taskId", kind = excluded.kind,
      revision = excluded.revision, "revisionId" = excluded."revisionId", hash = excluded.hash,
      size = excluded.size, facts = excluded.facts, "parserVersion" = excluded."parserVersion",
      "updatedAt" = excluded."updatedAt", "deletedAt" = NULL`;
}
