import { db } from "@/lib/core/db/client";
import { lockRow } from "@/lib/core/db/locks";
import type { Project } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { subjectOf } from "./subjects";

/** Locks a thread until the caller's transaction ends, so that changes to it and its comments take turns. */
export async function lockThread(project: Project, id: string) {
  await lockRow("Thread", id);
  const thread = await db().thread.findFirst({
    where: { id, projectId: project.id },
    include: { comments: true },
  });
  if (!thread) throw new AppError("not_found", "There is no such thread. It may have been deleted.");
  return { thread, subject: await subjectOf(project, thread) };
}

export async function lockComment(project: Project, id: string) {
  const found = await db().comment.findFirst({ where: { id, thread: { projectId: project.id } } });
  const locked = found && (await lockThread(project, found.threadId));
  const comment = locked?.thread.comments.find((one) => one.id === id);
  if (!locked || !comment)
    throw new AppError("not_found", "There is no such comment. It may have been deleted.");
  return { ...locked, comment };
}
