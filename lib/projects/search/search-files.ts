import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { pathsOf } from "@/lib/projects/documents/path-rules";
import { PAGE_MARKER, readSource, sourceIdOf } from "@/lib/tfw/evidence/source-file";
import { readDocuments } from "../documents/read-documents";
import { snippetOf } from "./snippet";
import { termsOf, toTsQuery } from "./words";
import type * as contracts from "../documents/contracts";

/** Only this many matches are ranked, so that a common word costs the same in a project of any size. */
const CANDIDATES = 500;

/** Findings and hypotheses come first, then a task's other files, then the project's; newer before older. */
export const searchFiles: UseCase<typeof contracts.searchFiles> = async ({ project }, { q, limit }) => {
  const terms = termsOf(q);
  if (!terms.length) return { items: [] };
  const hits = await db().$queryRaw<{ path: string; key: string | null; title: string; kind: string }[]>`
    SELECT path, key, title, kind
    FROM (SELECT id FROM "SearchEntry" WHERE "projectId" = ${project.id} AND id IS DISTINCT FROM "taskId"
      AND words @@ ${toTsQuery(terms)}::tsquery LIMIT ${CANDIDATES}) AS hit
    JOIN "Document" USING (id) LEFT JOIN "Task" ON "Task".id = "Document"."taskId"
    ORDER BY kind NOT IN ('res', 'hl'), key IS NULL, "Document"."updatedAt" DESC, path DESC LIMIT ${limit}`;

  const files = await readDocuments(project.id, pathsOf(hits));
  const items = hits.map(({ path, key, title, kind }) => {
    const text = files.find((file) => file.path === path)?.text ?? "";
    const snippet = snippetOf(text, q);
    const source = kind === "source" ? sourceAt(path, text, snippet.line) : null;
    return { path, task: key === null ? null : { key, title }, source, ...snippet };
  });
  return { items };
};

/** The source that a document is, and the page that holds this line. */
function sourceAt(path: string, text: string, line: number) {
  const id = sourceIdOf(path);
  const before = text.split(/\r\n?|\n/, line).join("\n");
  const page = [...before.matchAll(PAGE_MARKER)].at(-1)?.[1];
  return id ? { id, title: readSource(text).details.title, page: page ? Number(page) : null } : null;
}
