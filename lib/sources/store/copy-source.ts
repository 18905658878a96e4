import type { UseCase } from "@/lib/core/api/operation";
import { query } from "@/lib/core/db/sql";
import { AppError } from "@/lib/core/errors";
import { entryMatches } from "@/lib/projects/search/index-texts";
import { termsOf, toTsQuery } from "@/lib/projects/search/words";
import { requireTask } from "@/lib/projects/tasks/load-task";
import type * as contracts from "../contracts";
import { changingSources } from "./change-source";
import { listSources, toSource, type SourceRow } from "./load-sources";
import { requireSource, toReply } from "./require-source";
import { bodyOf, holdsText, storeNew, unchanged } from "./store-content";

export const findSources: UseCase<typeof contracts.findSources> = async (
  { project },
  { q, outside, limit },
) => {
  const words = toTsQuery(termsOf(q));
  const rows = await query<SourceRow & { task: string }>`
    SELECT task.key AS task, path, revision, "revisionId", size, document."updatedAt", facts
    FROM "Document" document JOIN "Task" task ON task.id = document."taskId" JOIN "SearchEntry" entry ON entry.id = document.id
    WHERE document."projectId" = ${project.id} AND kind = 'source' AND "deletedAt" IS NULL AND task.key <> ${outside ?? ""}
      AND (${!words} OR ${entryMatches(words || "none")})
    ORDER BY strpos(lower(facts #>> '{source,title}'), lower(${q.trim()})) > 0 DESC, document."updatedAt" DESC, path
    LIMIT ${limit}`;
  return { items: rows.map((row) => ({ ...toReply(toSource(row)), task: row.task })) };
};

/** A copy, so that the task's folder holds all that its agents read and that `verify` checks. A dispute comes along. */
export const copySource: UseCase<typeof contracts.copySource> = (context, { from, ...input }) =>
  changingSources(context, input.task, async (task) => {
    const other = await requireTask(task.projectId, from.task);
    if (other.id === task.id)
      throw new AppError("invalid", `${from.source} is a source of ${task.key} already.`);
    const original = await requireSource(other, from.source);
    const [{ details }, body] = [original, await bodyOf(original)];
    for (const own of await listSources(task.projectId, task.key)) {
      const shares = (field: "sha256" | "url" | "title") =>
        details[field] && details[field] === own.details[field];
      if (shares("sha256") || ((shares("url") || shares("title")) && (await holdsText(own, body))))
        return unchanged(own);
    }
    return storeNew(context, task, { details, body }, { note: `From ${other.key}/${original.id}` });
  });
