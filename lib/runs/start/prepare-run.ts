import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import type { Project } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { outcomeIn, skippedGiven } from "@/lib/swarms/branches";
import { sampleWork, type Sample } from "@/lib/swarms/compose/sample";
import type { TaskMaterial } from "@/lib/swarms/compose/types";
import { assertRunnable } from "@/lib/swarms/problems/check-swarm";
import { loadStageContext } from "@/lib/swarms/load-stage-context";
import { readSwarm } from "@/lib/swarms/parse-swarm";
import { resolveSwarm } from "@/lib/swarms/resolve-swarm";
import type { Swarm } from "@/lib/swarms/schema";
import { resolveSettings, type Preferences } from "@/lib/swarms/settings";
import { kindOf, stageFilePath } from "@/lib/swarms/kinds";
import type { Target } from "@/lib/swarms/kinds/kind";
import { resolveStages, upstreamOf, type ResolvedStage } from "@/lib/swarms/stages";
import type { TaskModel } from "@/lib/tfw/types";
import { plannedFor } from "../machine/write-to-task";
import { LISTED, powersOf, type Purpose } from "../purposes";
import type { SwarmChoice } from "../schemas";
import { loadSnapshot, type RunOptions, type Snapshot, type StageText } from "../snapshot";
import { originOfFile } from "../writers";

type ProjectRef = Pick<Project, "id">;

export interface Request extends Preferences, Omit<Target, "borrowOutputs" | "latest"> {
  purpose: Purpose;
  onlyStage?: string;
  items?: string[];
  sample?: Sample;
}

export async function chooseSwarm(project: ProjectRef, choice: SwarmChoice & { swarmOf?: string }) {
  const chosen = choice.swarmOf
    ? await swarmOfRun(project, choice.swarmOf)
    : choice.swarmSource
      ? { swarm: readSwarm(choice.swarmSource, choice.swarm), version: null }
      : await resolveSwarm(project, choice.swarm, choice.swarmVersion);
  assertRunnable(chosen.swarm);
  return chosen;
}

/** A swarm that was given as a file is kept nowhere but in its run. */
async function swarmOfRun(project: ProjectRef, id: string) {
  const run = await db().run.findFirst({
    where: { id, projectId: project.id, ...LISTED },
    select: { swarmVersion: true },
  });
  if (!run) throw new AppError("not_found", "swarmOf: this project has no such run.");
  return { swarm: (await loadSnapshot(id)).swarm, version: run.swarmVersion };
}

/** Reads what a run of this swarm on this task works on. It changes nothing. */
export async function prepareRun(project: ProjectRef, task: TaskModel, swarm: Swarm, request: Request) {
  const { onlyStage } = request;
  if (request.phase && !kindOf(swarm).takesPhase)
    throw new AppError(
      "invalid",
      `phase: only a review has one, and ${swarm.name} is a ${swarm.kind} swarm.`,
    );
  if (onlyStage && !swarm.stages.some(({ id }) => id === onlyStage))
    throw new AppError("invalid", `onlyStage: the swarm ${swarm.name} has no stage "${onlyStage}".`);

  const { material, outputs, outputPaths, preferences } = await loadContext(project, task, swarm, request);
  const existing = Object.entries(outputs).map(([stage, text]) => ({ stage, text }));
  const snapshot: Snapshot = {
    swarm,
    material,
    carried: await withOrigins(project, carriedOf(swarm, existing, request), outputPaths),
    standIns: powersOf(request).playsFiles ? existing : [],
    bases: await currentRevisions(project, swarm, material),
    planned: plannedFor(task, material.iteration?.number),
  };
  const options: RunOptions = {
    settings: resolveSettings(swarm, preferences, request),
    focus: material.iteration?.focus ?? material.focus ?? "",
    hypotheses: material.hypotheses.map(({ id }) => id),
    items: request.items,
    sample: request.sample && sampleOf(snapshot, outputs, request),
  };
  return { snapshot, options };
}

function sampleOf({ swarm, material }: Snapshot, outputs: Record<string, string>, request: Request) {
  const stage = resolveStages(swarm).find(({ id }) => id === request.onlyStage);
  if (!stage) throw new AppError("invalid", "sample: it goes only with onlyStage.");
  const work = sampleWork({ swarm, stage, material, outputs }, request.sample ?? {});
  if (stage.each && !work.item)
    throw new AppError(
      "invalid",
      "sample.item: the task has no item for this stage yet. Type one to try it on.",
    );
  return work;
}

/** A swarm that writes no RES never finishes an iteration, so one that has all of its files counts as finished. */
async function loadContext(project: ProjectRef, task: TaskModel, swarm: Swarm, request: Request) {
  const { borrowsOutputs, playsFiles, writesToTask } = powersOf(request);
  const target = { ...request, borrowOutputs: borrowsOutputs, latest: playsFiles };
  for (;;) {
    const context = await loadStageContext(project, task, swarm, target);
    const { iteration } = context.material;
    const skipped = skippedGiven(resolveStages(swarm), context.outputs);
    const isFull = swarm.stages.every(({ id }) => Object.hasOwn(context.outputs, id) || skipped.has(id));
    if (!writesToTask || !iteration || !isFull) return context;
    target.iteration = iteration.number + 1;
  }
}

/** An iteration resumes at its first missing stage: a file stands only if all that it was built on is there too. */
function carriedOf(swarm: Swarm, existing: StageText[], { purpose, onlyStage }: Request): StageText[] {
  if (onlyStage) return existing.filter(({ stage }) => stage !== onlyStage);
  if (!powersOf({ purpose }).writesToTask || !kindOf(swarm).isIteration) return [];
  const stages = resolveStages(swarm);
  const files = Object.fromEntries(existing.map(({ stage, text }) => [stage, text]));
  const skipped = skippedGiven(stages, files);
  const stands = (stage: ResolvedStage) => {
    const text = existing.find((file) => file.stage === stage.id)?.text ?? "";
    return skipped.has(stage.id) || (stage.outcomes ? outcomeIn(stage, text) : text.trim());
  };
  const standing = new Set(stages.filter(stands).map(({ id }) => id));
  return existing.filter(({ stage }) =>
    [stage, ...upstreamOf(stages, stage)].every((id) => standing.has(id)),
  );
}

/** Adds who wrote each of the task's files, and in which run. */
const withOrigins = (project: ProjectRef, files: StageText[], paths: Record<string, string>) =>
  Promise.all(
    files.map(async (file): Promise<StageText> => {
      const { writtenBy, runId } = await originOfFile(project.id, paths[file.stage] ?? "");
      return { ...file, writtenBy, earlierRuns: runId ? [runId] : [] };
    }),
  );

export function currentRevisions(project: ProjectRef, swarm: Swarm, material: TaskMaterial) {
  const paths = resolveStages(swarm).map((stage) => stageFilePath(swarm, material, stage));
  return query<Snapshot["bases"][number]>`
    SELECT path, revision FROM "Document"
    WHERE "projectId" = ${project.id} AND path = ANY(${paths}::text[]) ORDER BY path`;
}
