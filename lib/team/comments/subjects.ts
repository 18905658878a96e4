import { db } from "@/lib/core/db/client";
import type { Project, Thread } from "@/lib/core/db/generated/client";
import { requireDocument } from "@/lib/projects/documents/read-documents";
import { AppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import { titleOf } from "@/lib/runs/machine/announce";
import { readRunRows, requireStage } from "@/lib/runs/run-row";
import { loadTask } from "@/lib/projects/tasks/load-task";
import { decodeText } from "@/lib/tfw/encoding";
import type { SubjectRef } from "./contracts";
import { powersOf } from "@/lib/runs/purposes";

/** The columns that tie a thread to what it is about. */
type SubjectKey = Partial<Pick<Thread, "documentId" | "runId" | "stage" | "hypothesis">> &
  Pick<Thread, "taskId">;

/** What a thread is about. */
export interface Subject {
  key: SubjectKey;
  title: string;
  href: string;
  /** Who started the run, for a stage's output. They hear of every comment on it. */
  starterId?: string | null;
  /** A hypothesis has no text of its own to quote, and so no revisions. */
  text?: { path: string; latest: number };
}

export async function requireSubject(project: Project, ref: SubjectRef): Promise<Subject> {
  const subject = await subjectNamed(project, ref);
  if (subject.text && ref.revision && ref.revision > subject.text.latest)
    throw new AppError("not_found", `There is no revision ${ref.revision} of ${subject.title}.`);
  return subject;
}

async function subjectNamed(project: Project, ref: SubjectRef): Promise<Subject> {
  const { path, run, stage, task, hypothesis } = ref;
  if ([path, run, hypothesis].filter(Boolean).length === 1) {
    if (path) return documentSubject(project, await requireDocument(project.id, path));
    if (run && stage) return outputSubject(project, run, stage);
    if (task && hypothesis) {
      const loaded = await loadTask(project.id, task);
      if (loaded.hypotheses.some(({ id }) => id === hypothesis))
        return hypothesisSubject(project, loaded, hypothesis);
      throw new AppError("not_found", `${loaded.key} has no hypothesis ${hypothesis}.`);
    }
  }
  throw new AppError("invalid", "Name one thing: a path, a run and a stage, or a task and a hypothesis.");
}

export async function subjectOf(
  project: Project,
  { documentId, runId, stage, taskId, hypothesis }: Thread,
): Promise<Subject> {
  if (runId && stage) return outputSubject(project, runId, stage);
  if (documentId)
    return documentSubject(
      project,
      await db().document.findUniqueOrThrow({ where: { id: documentId }, omit: { facts: true } }),
    );
  return hypothesisSubject(
    project,
    await db().task.findUniqueOrThrow({ where: { id: taskId ?? "" } }),
    hypothesis ?? "",
  );
}

function documentSubject(
  project: Project,
  document: { id: string; taskId: string | null; path: string; revision: number },
): Subject {
  const { id, taskId, path, revision } = document;
  return {
    key: { documentId: id, taskId },
    title: path.split("/").slice(-2).join("/"),
    href: routes.file(project.slug, path),
    text: { path, latest: revision },
  };
}

async function outputSubject(project: Project, runId: string, stageId: string): Promise<Subject> {
  const [run] = await readRunRows([runId]);
  if (run?.projectId !== project.id || powersOf(run).isBlind)
    throw new AppError("not_found", `There is no run "${runId}" to comment on in this project.`);
  const stage = requireStage(run.stages, stageId);
  return {
    key: { runId, stage: stage.id, taskId: run.taskId },
    title: titleOf(run, stage),
    href: routes.run(project.slug, runId, stage.id),
    starterId: run.starterId,
    text: { path: stage.path, latest: stage.attempt },
  };
}

const hypothesisSubject = (
  project: Project,
  task: { id: string; key: string },
  hypothesis: string,
): Subject => ({
  key: { taskId: task.id, hypothesis },
  title: `${hypothesis} of ${task.key}`,
  href: routes.hypothesis(project.slug, task.key, hypothesis),
});

/** A revision of a document, or the output of an attempt. Null if there is none, or it is still being written. */
export async function textAt(
  { documentId, runId, stage }: SubjectKey,
  number: number,
): Promise<string | null> {
  if (documentId) {
    const revision = await db().revision.findUnique({ where: { documentId_number: { documentId, number } } });
    return revision && decodeText(revision.content).text;
  }
  const attempt = await db().attempt.findFirst({
    where: { runId: runId ?? "", stageId: stage ?? "", number, endedAt: { not: null } },
    select: { output: true },
  });
  return attempt?.output ?? null;
}
