import type { UseCase } from "@/lib/core/api/operation";
import { query } from "@/lib/core/db/sql";
import { pathsOf } from "@/lib/projects/documents/path-rules";
import { readDocuments } from "../documents/read-documents";
import { entryMatches } from "./index-texts";
import { termsOf, toTsQuery } from "./words";
import type * as contracts from "../documents/contracts";
import { sizeOf } from "@/lib/core/threads/offload";
import { offload } from "../thread";

/** Only this many matches are ranked, so that a common word costs the same in a project of any size. */
const CANDIDATES = 500;
/** How many times faster a text is searched for its best line than it is parsed. */
const SKIMMING_SPEED = 20;

/** Findings and hypotheses come first, then a task's other files, then the project's; newer before older. */
export const searchFiles: UseCase<typeof contracts.searchFiles> = async ({ project }, { q, limit }) => {
  const terms = termsOf(q);
  if (!terms.length) return { items: [] };
  const hits = await query<{ path: string; key: string | null; title: string; kind: string }>`
    SELECT path, key, title, kind
    FROM (SELECT id FROM "SearchEntry" WHERE "projectId" = ${project.id} AND id IS DISTINCT FROM "taskId"
      AND ${entryMatches(toTsQuery(terms))} LIMIT ${CANDIDATES}) AS hit
    JOIN "Document" USING (id) LEFT JOIN "Task" ON "Task".id = "Document"."taskId"
    ORDER BY kind NOT IN ('res', 'hl'), key IS NULL, "Document"."updatedAt" DESC, path DESC LIMIT ${limit}`;

  const files = await readDocuments(project.id, pathsOf(hits));
  const found = hits.map(({ path, kind }) => ({
    path,
    kind,
    text: files.find((file) => file.path === path)?.text ?? "",
  }));
  const size = sizeOf(found.map(({ text }) => text)) / SKIMMING_SPEED;
  const described = await offload(size).describeHits(found, q);
  const items = hits.map(({ path, key, title }, index) => ({
    path,
    task: key === null ? null : { key, title },
    ...(described[index] as (typeof described)[number]),
  }));
  return { items };
};
