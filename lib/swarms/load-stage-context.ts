import type { Project } from "@/lib/core/db/generated/client";
import { readDocuments } from "@/lib/projects/documents/read-documents";
import { folderOf } from "@/lib/projects/tasks/new-task-files";
import { loadProjectConfig } from "@/lib/projects/tasks/project-config";
import type { Iteration, ProjectConfig, TaskModel } from "@/lib/tfw/types";
import { shortStatus } from "@/lib/tfw/guesses";
import { hypothesesInFocus, nextIterationNumber, phaseUnderReview } from "./choose-target";
import type { TextFile, TaskMaterial } from "./compose/types";
import type { Swarm } from "./schema";
import { preferencesOf, type Preferences } from "./settings";
import { inRound, stageFilePath } from "./stage-file";
import { resolveStages, writesResult, type ResolvedStage } from "./stages";
import { templatePaths } from "./templates";

export interface Target {
  /** By default the next one. */
  iteration?: number;
  phase?: string;
  focus?: string;
  hypotheses?: string[];
  /** For a review: its last round, in place of a new one. */
  lastRound?: boolean;
  /** Where the iteration or round lacks a stage's file, takes that of the latest earlier one: for previews and trials. */
  borrowOutputs?: boolean;
}

interface StageContext {
  material: TaskMaterial;
  /** The stage files that the task already has, by stage id. */
  outputs: Record<string, string>;
  /** Where each of those is. */
  outputPaths: Record<string, string>;
  /** What project_config.yaml asks for, for `resolveSettings`. */
  preferences: Preferences;
}

type ProjectRef = Pick<Project, "id">;
type Path = string | null | undefined;

/** Reads all that the composer needs from the project's documents. Without a task, only the project's own files. */
export async function loadStageContext(
  project: ProjectRef,
  task: TaskModel | null,
  swarm: Swarm,
  target: Target = {},
): Promise<StageContext> {
  const stages = resolveStages(swarm);
  const config = await loadProjectConfig(project.id);
  const preferences = preferencesOf(config);
  const contextPaths = stages.flatMap(({ context }) => context);
  const templates = stages.flatMap((stage) => templatePaths(swarm.kind, stage));
  const found = await readFiles(project, [...contextPaths, task?.hlPath, ...templates]);
  const shared: TaskMaterial = {
    task: task && { key: task.key, title: task.title },
    hypotheses: [],
    files: pick(found, contextPaths),
    hl: pick(found, [task?.hlPath])[0] ?? null,
    earlierResults: [],
    templates: pick(found, templates),
  };
  if (!task) return { material: shared, outputs: {}, outputPaths: {}, preferences };

  const material = {
    ...shared,
    ...(swarm.kind === "review"
      ? await reviewMaterial(project, task, target)
      : await researchMaterial(project, task, config, target)),
  };
  const number = material.iteration?.number ?? 0;
  const pastIterations = task.iterations
    .filter((iteration) => iteration.number === number || (target.borrowOutputs && iteration.number < number))
    .reverse();
  const placesOf = (stage: ResolvedStage) => [
    stageFilePath(material, stage),
    ...pastIterations.map((iteration) => fileIn(iteration, stage)),
    ...(target.borrowOutputs || target.lastRound ? inEarlierRounds(material, stage) : []),
  ];
  const written = await readFiles(project, stages.flatMap(placesOf));
  const outputs: StageContext["outputs"] = {};
  const outputPaths: StageContext["outputPaths"] = {};
  for (const stage of stages) {
    const [file] = pick(written, placesOf(stage));
    if (!file) continue;
    outputs[stage.id] = file.text;
    outputPaths[stage.id] = file.path;
  }
  return { material, outputs, outputPaths, preferences };
}

async function researchMaterial(project: ProjectRef, task: TaskModel, config: ProjectConfig, target: Target) {
  const number = target.iteration ?? nextIterationNumber(task);
  const iteration = task.iterations.find((known) => known.number === number);
  const earlier = task.iterations.filter((known) => known.number < number);
  return {
    folder: iteration?.folder ?? `${folderOf(task)}/research/iter${number}`,
    iteration: {
      number,
      focus: target.focus ?? iteration?.focus ?? undefined,
      min: task.minIterations ?? config.minIterations,
      max: task.maxIterations ?? config.maxIterations,
    },
    hypotheses: hypothesesInFocus(task, iteration, target.hypotheses).map((hypothesis) => ({
      id: hypothesis.id,
      statement: hypothesis.statement,
      status: shortStatus(hypothesis),
    })),
    earlierResults: await readFiles(
      project,
      earlier.map(({ resPath }) => resPath),
    ),
  };
}

async function reviewMaterial(project: ProjectRef, task: TaskModel, target: Target) {
  const phase = phaseUnderReview(task, target.phase);
  const parts = target.phase || phase?.rfPath ? [] : task.phases.filter(({ id }) => id !== null);
  const previous = phase?.reviewPath ?? undefined;
  const round = (phase?.reviewRounds ?? 0) + (target.lastRound && previous ? 0 : 1);
  return {
    earlierResults: await readFiles(project, target.lastRound ? [] : [previous]),
    folder: phase?.folder ?? folderOf(task),
    hl: await readFile(project, task.hlPath ?? phase?.hlPath),
    review: {
      phase: phase?.id ?? undefined,
      spec: await readFile(project, phase?.tsPath),
      result: await readFile(project, phase?.rfPath),
      parts: await readFiles(project, [
        ...(phase?.morePaths ?? []),
        ...parts.flatMap(({ tsPath, rfPath, morePaths }) => [tsPath, rfPath, ...morePaths]),
      ]),
      round,
      reportPath: previous && !target.lastRound ? inRound(previous, round) : previous,
    },
  };
}

/** The latest first. */
function inEarlierRounds(material: TaskMaterial, stage: ResolvedStage): Path[] {
  const { review, earlierResults } = material;
  if (!review?.round) return [];
  if (writesResult("review", stage)) return [earlierResults[0]?.path];
  return Array.from({ length: review.round - 1 }, (_, index) =>
    stageFilePath({ ...material, review: { ...review, round: index + 1 } }, stage),
  ).reverse();
}

/** Older layouts name the same stage's file differently: gather.md for 2_gather.md. */
const fileIn = (iteration: Iteration, stage: ResolvedStage) =>
  writesResult("research", stage)
    ? iteration.resPath
    : iteration.stages.find((file) => file.stage === stage.id || file.path.endsWith(`/${stage.writes}`))
        ?.path;

/** The files at these paths, in that order, without the missing ones. */
const pick = (files: TextFile[], paths: Path[]): TextFile[] =>
  [...new Set(paths)].flatMap((path) =>
    files.filter((file) => file.path === path).map(({ path, text }) => ({ path, text })),
  );

async function readFiles(project: ProjectRef, paths: Path[]): Promise<TextFile[]> {
  const wanted = paths.flatMap((path) => path ?? []);
  return wanted.length ? pick(await readDocuments(project.id, wanted), wanted) : [];
}

const readFile = async (project: ProjectRef, path: Path) => (await readFiles(project, [path]))[0] ?? null;
