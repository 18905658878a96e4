import { toPage, type ArgsOf, type ResultOf } from "@/lib/core/api/contract";
import type { UseCase } from "@/lib/core/api/operation";
import { query, sql, type Sql } from "@/lib/core/db/sql";
import { Prisma } from "@/lib/core/db/generated/client";
import { commentsMatching } from "../search/comments";
import { entryMatches } from "../search/index-texts";
import { termsOf, termsOfKey, toTsQuery } from "../search/words";
import type * as contracts from "./contracts";
import { spellingsOfKey } from "./load-task";

type Row = ResultOf<typeof contracts.listTasks>["items"][number] & { sortKey: string };

/** A query that is a task's key puts that task first, and then those that mention it. */
export const listTasks: UseCase<typeof contracts.listTasks> = async ({ project }, input) => {
  const { q = "", cursor, limit } = input;
  const filters = [sql`"projectId" = ${project.id}`, ...filtersOf(input)];
  const select = (conditions: Sql[], take: number) => query<Row>`
    SELECT id, key, "sortKey", title, status, owner, folder, "iterationCount", "hypothesisCounts",
      "guessCounts", "unfoundedCounts", "unfoundedCount", headline, "archivedAt", "updatedAt"
    FROM "Task" WHERE ${Prisma.join([...filters, ...conditions], " AND ")}
    ORDER BY "sortKey" DESC LIMIT ${take}`;

  const after = cursor ? [sql`"sortKey" < ${cursor}`] : [];
  if (!q.trim()) return toPage(await select(after, limit + 1), limit, ({ sortKey }) => sortKey);

  // Nearly every key has a digit, and the other queries are spared the look-up.
  const named = /\d/.test(q) ? await select([sql`key = ANY(${spellingsOfKey(q)})`], 1) : [];
  const terms = named.length ? termsOfKey(q) : termsOf(q);
  if (!terms.length) return { items: [], nextCursor: null };
  const inFiles = sql`EXISTS (
    SELECT FROM "SearchEntry" WHERE "taskId" = "Task".id AND ${entryMatches(toTsQuery(terms))})`;
  // Asked apart, because an OR keeps the database from starting at the index of words, and few queries need one.
  const discussed = await query<{ id: string }>`
    SELECT DISTINCT "taskId" AS id FROM (${commentsMatching([project.id], terms)}) hit WHERE "taskId" IS NOT NULL`;
  const matches = discussed.length
    ? sql`(id = ANY(${discussed.map(({ id }) => id)}) OR ${inFiles})`
    : inFiles;
  const others = await select([...after, ...named.map(({ id }) => sql`id <> ${id}`), matches], limit + 1);
  const { items, nextCursor } = toPage(others, limit, ({ sortKey }) => sortKey);
  return { items: cursor ? items : [...named, ...items], nextCursor };
};

function* filtersOf({ archived, status, owner }: ArgsOf<typeof contracts.listTasks>) {
  yield archived ? sql`"archivedAt" IS NOT NULL` : sql`"archivedAt" IS NULL`;
  if (status?.length) yield sql`status IN (${Prisma.join(status)})`;
  if (owner) yield sql`owner = ${owner}`;
}
