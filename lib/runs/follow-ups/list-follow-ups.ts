import { toPage } from "@/lib/core/api/contract";
import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { baseName, folderName } from "@/lib/projects/documents/path-rules";
import { readDocuments } from "@/lib/projects/documents/read-documents";
import { loadTask, type LoadedTask } from "@/lib/projects/tasks/load-task";
import { folderOf } from "@/lib/projects/tasks/new-task-files";
import { FOLLOW_UPS_FOLDER, readFollowUp } from "@/lib/tfw/follow-up";
import type { RunStatus } from "../events";
import { NOT_BLIND } from "../purposes";
import { fromJson, type RunOptions } from "../snapshot";
import type * as contracts from "./contracts";
import { referenceProblems } from "./references";

export const followUpsFolderOf = (task: LoadedTask) => `${folderOf(task)}/${FOLLOW_UPS_FOLDER}`;

/** Newest first: a file's name starts with the time of its question. */
export const followUpPaths = (task: LoadedTask) =>
  task.documents.flatMap(({ path }) => (folderName(path) === followUpsFolderOf(task) ? path : [])).reverse();

/** Newest first. */
export async function readFollowUps(projectId: string, paths: string[]) {
  const files = await readDocuments(projectId, paths);
  return paths.flatMap((path) => {
    const followUp = readFollowUp(files.find((file) => file.path === path)?.text ?? "");
    return followUp ? { ...followUp, path } : [];
  });
}

/** The model of the task's latest run that had one. */
export async function lastModelOf(task: LoadedTask): Promise<string | null> {
  const run = await db().run.findFirst({
    where: { taskId: task.id, ...NOT_BLIND, model: { contains: ":" } },
    orderBy: { id: "desc" },
    select: { model: true },
  });
  return run?.model ?? null;
}

/** An answered question is its file, wherever that came from. Any other is its run. */
export const listFollowUps: UseCase<typeof contracts.listFollowUps> = async ({ project }, input) => {
  // Runs come first, so that one which ends between the two reads is seen in one of them.
  const runs = await db().run.findMany({
    where: {
      projectId: project.id,
      purpose: "follow-up",
      task: { key: { in: [input.task, input.task.toUpperCase()] } },
    },
    select: {
      ...{ id: true, status: true, options: true, starterName: true, createdAt: true },
      stages: { select: { path: true } },
    },
  });
  const task = await loadTask(project.id, input.task);
  const folder = followUpsFolderOf(task);
  const runAt = new Map(runs.map((run) => [`${folder}/${baseName(run.stages[0]?.path ?? "")}`, run]));
  const unanswered = [...runAt].flatMap(([path, { status }]) => (status === "done" ? [] : path));
  const paths = [...new Set([...followUpPaths(task), ...unanswered])]
    .filter((path) => !input.cursor || baseName(path) < input.cursor)
    .sort()
    .reverse();
  const page = toPage(paths, input.limit, baseName);
  const files = await readFollowUps(project.id, page.items);

  const items = page.items.flatMap((path): contracts.ListedFollowUp | [] => {
    const [run, file] = [runAt.get(path), files.find((one) => one.path === path)];
    if (file) {
      const problems = [...new Set([...file.problems, ...referenceProblems(task, file.reply)])];
      return { ...file, run: run?.id ?? null, status: "done", problems };
    }
    if (!run || run.status === "done") return [];
    return {
      ...{ path, run: run.id, status: run.status as RunStatus },
      question: fromJson<RunOptions>(run.options).focus,
      askedBy: run.starterName,
      askedAt: run.createdAt.toISOString(),
      ...{ iteration: null, answeredBy: [], reply: null, problems: [] },
    };
  });
  return { ...page, items, model: await lastModelOf(task) };
};
