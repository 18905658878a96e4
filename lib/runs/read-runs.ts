import type { z } from "zod";
import { toPage, type ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { wordFilters } from "@/lib/core/db/like";
import { AppError } from "@/lib/core/errors";
import { requireTask } from "@/lib/projects/tasks/load-task";
import type * as contracts from "./contracts";
import { itemsOf, latestInstances } from "./instances";
import { streamedText } from "./log/streamed-text";
import { type Attempt } from "./machine/attempts";
import { tokensSpent } from "./machine/budget";
import { LockedRun } from "./machine/locked-run";
import { promptOf } from "./machine/prompts";
import { noSuchRun, RUN_ROW, type RunRow } from "./run-row";
import type { runSummary, RunSummary } from "./schemas";
import { fromJson, type RunOptions } from "./snapshot";
import { LISTED } from "./purposes";

type SummaryRow = RunRow & Pick<RunSummary, "cutShort">;

export async function getRun(id: string) {
  const [summary] = await readSummaries([id]);
  if (!summary) throw noSuchRun(id);
  return summary;
}

/** Of a run that has just been created, which has had no time to cut an attempt short. */
export const summaryOfNew = (row: RunRow) => summaryOf({ cutShort: [], ...row });

/** Newest first. */
async function readSummaries(ids: string[]) {
  const rows = await query<SummaryRow>`
    SELECT ${RUN_ROW}, (
      SELECT coalesce(json_agg(json_build_object('stage', "stageId", 'attempt', number, 'usage', usage, 'cost', cost)), '[]')
      FROM "Attempt" WHERE "runId" = run.id AND status IN ('cancelled', 'interrupted') AND usage IS NOT NULL
    ) AS "cutShort"
    FROM "Run" run WHERE id = ANY(${ids}::text[]) ORDER BY id DESC`;
  return rows.map(summaryOf);
}

function summaryOf(row: SummaryRow) {
  const { settings, focus, hypotheses, reason = null, searches = {} } = fromJson<RunOptions>(row.options);
  const usage = { input: row.inputTokens, cached: row.cachedTokens, output: row.outputTokens };
  const summary = {
    ...row,
    project: row.project.slug,
    task: row.task.key,
    taskTitle: row.task.title,
    swarm: row.swarmName,
    forkOf: row.hasOriginal ? row.forkOf : null,
    ...settings,
    focus,
    hypotheses,
    reason,
    withoutSearch: Object.keys(searches).filter((model) => !searches[model]?.includes("web")),
    stages: [...latestInstances(row.stages)].map(([id, stage]) => ({
      ...stage,
      id,
      instance: stage.id,
      round: stage.round ?? undefined,
      outcome: stage.outcome ?? undefined,
      items:
        stage.flow.each &&
        itemsOf(row.stages, stage).map((item) => ({
          ...item,
          instance: item.id,
          key: item.itemKey,
          label: item.itemLabel,
        })),
    })),
    writtenBy: [...new Set(row.stages.flatMap(({ writtenBy }) => writtenBy))],
    budget: { tokens: row.tokenBudget, cost: row.costBudget },
    spend: { usage, tokens: tokensSpent(row), cost: row.cost },
    startedBy: { userId: row.starterId, name: row.starterName },
  };
  // The database keeps statuses and kinds as text, and the contract checks them on the way out.
  return summary as z.input<typeof runSummary>;
}

/** An experiment's runs are left out: they would tell a blind judge which arm wrote what. So are follow-ups. */
export async function listRuns({ project }: ProjectContext, input: ArgsOf<typeof contracts.listRuns>) {
  const { status, forkOf, cursor, limit } = input;
  const task = input.task ? await requireTask(project.id, input.task) : undefined;
  const found = await db().run.findMany({
    where: {
      projectId: project.id,
      taskId: task?.id,
      status,
      forkOf,
      ...LISTED,
      id: { lt: cursor },
      AND: wordFilters(input.q).map((has) => ({
        OR: [
          { task: { OR: [{ key: has }, { title: has }] } },
          { swarmName: has },
          { model: has },
          { stages: { some: { attempts: { some: { model: has, status: "done" } } } } },
          { starterName: has },
        ],
      })),
    },
    orderBy: { id: "desc" },
    take: limit + 1,
    select: { id: true },
  });
  return toPage(await readSummaries(found.map(({ id }) => id)), limit, ({ id }) => id);
}

export async function getAttempt(input: ArgsOf<typeof contracts.getAttempt>) {
  const run = await LockedRun.peek(input.run);
  const stage = run.stage(input.stage);
  const key = { runId: stage.runId, stageId: stage.id, number: input.attempt ?? stage.attempt };
  const row = await db().attempt.findUnique({ where: { runId_stageId_number: key } });
  if (!row) {
    const missing = stage.attempt ? `has no attempt ${key.number}` : "has not started";
    throw new AppError("not_found", `The stage "${stage.id}" ${missing}.`);
  }
  const attempt = row as unknown as Attempt;
  return {
    ...attempt,
    ...(await promptOf(run, stage, attempt.prompt)).prompt,
    output: row.status === "running" ? await streamedText(row) : row.output,
  };
}
