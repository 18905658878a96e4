import { db } from "@/lib/core/db/client";
import type { Project } from "@/lib/core/db/generated/client";
import { readDocuments } from "@/lib/projects/documents/read-documents";
import { today } from "@/lib/core/text";
import { loadProjectConfig } from "@/lib/projects/tasks/project-config";
import { recall } from "@/lib/research/memory/recall";
import { listSources } from "@/lib/sources/store/load-sources";
import { locate, movedTo } from "@/lib/tfw/locate";
import type { TaskModel } from "@/lib/tfw/types";
import type { TextFile, TaskMaterial } from "./compose/types";
import { kindOf } from "./kinds";
import type { Path, Target, Workplace } from "./kinds/kind";
import type { Swarm } from "./schema";
import { preferencesOf, type Preferences } from "./settings";
import { resolveStages, type ResolvedStage } from "./stages";
import { templatePaths } from "./templates";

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

/** Reads all that the composer needs from the project's documents. Without a task, only the project's own files. */
export async function loadStageContext(
  project: ProjectRef,
  task: TaskModel | null,
  swarm: Swarm,
  target: Target = {},
): Promise<StageContext> {
  const stages = resolveStages(swarm);
  const contextPaths = stages.flatMap(({ context }) => context);
  const templates = stages.flatMap((stage) => templatePaths(swarm.kind, stage));
  const [config, found] = await Promise.all([
    loadProjectConfig(project.id),
    readFiles(project, [...contextPaths, task?.hlPath, ...templates]),
  ]);
  const preferences = preferencesOf(config);
  const shared: TaskMaterial = {
    task: task && { key: task.key, title: task.title },
    today: today(),
    hypotheses: [],
    files: pick(found, contextPaths),
    hl: pick(found, [task?.hlPath])[0] ?? null,
    earlierResults: [],
    templates: pick(found, templates),
  };
  if (!task) return { material: shared, outputs: {}, outputPaths: {}, preferences };

  const kind = kindOf(swarm);
  const place: Workplace = {
    task,
    target,
    config,
    swarmName: swarm.name,
    read: (paths) => readFiles(project, paths),
    pathsIn: (folder) => pathsIn(project, task, folder),
  };
  const material = { ...shared, ...(await kind.material(place)) };
  const memory = await recall(project.id, task, shared.hl?.text);
  if (memory.length) material.memory = memory;
  if (stages.some(({ each }) => each === "sources"))
    material.sourcesAtStart = (await listSources(project.id, task.key)).map(({ id, details }) => ({
      id,
      title: details.title,
    }));
  const placesOf = (stage: ResolvedStage) => [
    kind.pathOf(material, stage),
    ...kind.otherPathsOf(material, stage, place),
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

/** The files at these paths, in that order, without the missing ones. */
const pick = (files: TextFile[], paths: Path[]): TextFile[] =>
  [...new Set(paths)].flatMap((path) =>
    files.filter((file) => file.path === path).map(({ path, text }) => ({ path, text })),
  );

async function readFiles(project: ProjectRef, paths: Path[]): Promise<TextFile[]> {
  const wanted = paths.flatMap((path) => path ?? []);
  return wanted.length ? pick(await readDocuments(project.id, wanted), wanted) : [];
}

export async function pathsIn(project: ProjectRef, { key }: Pick<TaskModel, "key">, folder: string) {
  // In this order, so that a run which ends between the two queries is seen by one of them.
  const promised = await promisedPathsIn(project, key, folder);
  const written = await db().document.findMany({
    where: { projectId: project.id, deletedAt: null, path: { startsWith: `${folder}/` } },
    select: { path: true },
  });
  return [...promised, ...written.map(({ path }) => path)];
}

/** What runs may yet write into a folder of their task: those still going, and those that failed and can be retried. */
async function promisedPathsIn({ id: projectId }: ProjectRef, key: string, folder: string) {
  const run = { projectId, task: { key }, purpose: "task", status: { notIn: ["done", "cancelled"] } };
  const stages = await db().runStage.findMany({ where: { run, item: null }, select: { path: true } });
  const { taskFolder } = locate(`${folder}/status.md`);
  return stages.map(({ path }) => movedTo(taskFolder, path)).filter((path) => path.startsWith(`${folder}/`));
}
