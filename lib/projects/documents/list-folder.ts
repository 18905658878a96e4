import { toPage, type ResultOf } from "@/lib/core/api/contract";
import type { UseCase } from "@/lib/core/api/operation";
import { query } from "@/lib/core/db/sql";
import type * as contracts from "./contracts";

/** `position` puts folders before files, and iter2 before iter10. */
type Entry = ResultOf<typeof contracts.listFolder>["items"][number] & { position: string };

/** Folders are not stored: they are the names that paths have in common. */
export const listFolder: UseCase<typeof contracts.listFolder> = async ({ project }, input) => {
  const prefix = input.folder.replace(/([^/])$/, "$1/");
  const entries = await query<Entry>`
    WITH inside AS (
      SELECT substr(path, length(${prefix}) + 1) AS rest, size, "updatedAt" FROM "Document"
      WHERE "projectId" = ${project.id} AND "deletedAt" IS NULL AND starts_with(path, ${prefix})
    ), entries AS (
      SELECT split_part(rest, '/', 1) AS name, strpos(rest, '/') > 0 AS "isFolder",
        count(*)::int AS files, sum(size)::float8 AS size, max("updatedAt") AS "updatedAt"
      FROM inside GROUP BY 1, 2
    ), placed AS (
      SELECT *, (NOT "isFolder")::int
        || regexp_replace(regexp_replace(name, '[0-9]+', '00000000\\&', 'g'), '0*([0-9]{9})', '\\1', 'g')
        || ' ' || name AS position
      FROM entries
    )
    SELECT * FROM placed WHERE position > ${input.cursor ?? ""} ORDER BY position LIMIT ${input.limit + 1}`;
  return toPage(entries, input.limit, ({ position }) => position);
};
