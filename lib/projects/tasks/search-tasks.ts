import type { ResultOf } from "@/lib/core/api/contract";
import type { UseCase } from "@/lib/core/api/operation";
import { visibleProjects } from "@/lib/accounts/auth/access";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { commentsMatching } from "../search/comments";
import { entryMatches } from "../search/index-texts";
import { termsOf, termsOfKey, toTsQuery } from "../search/words";
import type * as contracts from "./contracts";
import { spellingsOfKey } from "./load-task";

type Found = ResultOf<typeof contracts.searchTasks>["items"][number];

/** First the task whose key was typed, then those whose title matches, then those with a document or comment that does. */
export const searchTasks: UseCase<typeof contracts.searchTasks> = async ({ actor }, { q, except, limit }) => {
  const keys = spellingsOfKey(q);
  const isKey = await db().task.count({ where: { key: { in: keys }, project: visibleProjects(actor) } });
  const terms = isKey ? termsOfKey(q) : termsOf(q);
  if (!terms.length) return { items: [] };
  const projects = await db().project.findMany({
    where: { ...visibleProjects(actor), slug: { not: except } },
    select: { id: true },
  });
  const ids = projects.map(({ id }) => id);
  const items = await query<Found>`
    SELECT task.key, task.title, json_build_object('slug', project.slug, 'name', project.name) AS project
    FROM (
      SELECT "taskId", bool_or(id = "taskId") AS "inTitle" FROM (
        SELECT id, "taskId" FROM "SearchEntry" WHERE "projectId" = ANY(${ids}) AND ${entryMatches(toTsQuery(terms))}
        UNION ALL ${commentsMatching(ids, terms)}
      ) entry
      GROUP BY "taskId"
    ) hit
    JOIN "Task" task ON task.id = hit."taskId" AND task."archivedAt" IS NULL
    JOIN "Project" project ON project.id = task."projectId"
    ORDER BY task.key = ANY(${keys}) DESC, hit."inTitle" DESC, task."updatedAt" DESC, task."sortKey" DESC
    LIMIT ${limit}`;
  return { items };
};
