import { toPage } from "@/lib/core/api/contract";
import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { escapeLike } from "@/lib/core/db/like";
import type { Prisma } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { requireTask } from "@/lib/projects/tasks/load-task";
import type * as contracts from "./contracts";

function after(cursor: string): Prisma.HypothesisSummaryWhereInput {
  const [, position, sortKey] = /^(\d{1,6}) (.+)$/s.exec(cursor) ?? [];
  if (!sortKey) throw new AppError("invalid", "cursor: pass the nextCursor of the page before.");
  return {
    OR: [{ task: { sortKey: { lt: sortKey } } }, { task: { sortKey }, position: { gt: Number(position) } }],
  };
}

export async function findHypotheses(
  projectId: string,
  input: contracts.Filters & { cursor?: string; limit: number },
) {
  const { q, status, sure, flag, ids, cursor, limit } = input;
  const words = q?.toLowerCase().match(/\S+/g) ?? [];
  const rows = await db().hypothesisSummary.findMany({
    where: {
      task: input.task
        ? { id: (await requireTask(projectId, input.task)).id }
        : { projectId, archivedAt: null },
      sure,
      ...(status?.length && { status: { in: status } }),
      ...(ids?.length && { id: { in: ids } }),
      ...(flag?.length && { flags: { hasSome: flag } }),
      AND: [
        ...words.map((word) => ({ search: { contains: escapeLike(word) } })),
        ...(cursor ? [after(cursor)] : []),
      ],
    },
    include: { task: { select: { key: true, title: true, sortKey: true } } },
    orderBy: [{ task: { sortKey: "desc" } }, { position: "asc" }],
    take: limit + 1,
  });
  const { items, nextCursor } = toPage(rows, limit, ({ task, position }) => `${position} ${task.sortKey}`);
  return { items: items as unknown as contracts.ListedHypothesis[], nextCursor };
}

export const countHypotheses: UseCase<typeof contracts.countHypotheses> = async ({ project }, input) => {
  const taskId = input.task ? (await requireTask(project.id, input.task)).id : null;
  // Every status is written as in a summary's timeline, where "?" marks a guess and "!" an unfounded verdict.
  const rows = await query<{ under: string; value: string; mark: string; count: number }>`
    SELECT fact.under, rtrim(fact.value, '?!') AS value, substring(fact.value FROM '[?!]?$') AS mark,
      count(*)::int AS count
    FROM "HypothesisSummary" summary JOIN "Task" task ON task.id = summary."taskId",
      LATERAL (
        SELECT 'status' AS under,
          summary.status || CASE
            WHEN NOT summary.sure AND summary.status <> 'unknown' THEN '?'
            WHEN summary.flags && '{passage-gone,quote-not-found}' THEN '!' ELSE '' END AS value
        UNION ALL SELECT 'flag', unnest(summary.flags)
        UNION ALL SELECT * FROM jsonb_each_text(summary.timeline)
      ) fact
    WHERE task."projectId" = ${project.id}
      AND (task.id = ${taskId}::text OR ${taskId}::text IS NULL AND task."archivedAt" IS NULL)
    GROUP BY 1, 2, 3`;
  const { _sum } = await db().task.aggregate({
    where: taskId ? { id: taskId } : { projectId: project.id, archivedAt: null },
    _sum: { unclearCount: true },
  });
  const counted = (name: string, marked = "") =>
    Object.fromEntries(
      rows
        .filter(({ under, mark }) => under === name && mark === marked)
        .map(({ value, count }) => [value, count]),
    );
  const iterations = [...new Set(rows.map(({ under }) => Number(under)))]
    .filter(Number.isInteger)
    .sort((a, b) => a - b);
  return {
    statuses: counted("status"),
    guesses: counted("status", "?"),
    unfounded: counted("status", "!"),
    unclear: _sum.unclearCount ?? 0,
    flags: counted("flag"),
    iterations: iterations.map((iteration) => ({
      iteration,
      counts: counted(String(iteration)),
      guesses: counted(String(iteration), "?"),
      unfounded: counted(String(iteration), "!"),
    })),
  };
};
