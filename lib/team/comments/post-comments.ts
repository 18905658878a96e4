import type { ProjectContext, UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import type { HeldComment } from "@/lib/runs/comment-fields";
import { changeRun } from "@/lib/runs/machine/change-run";
import type * as contracts from "./contracts";
import { requireSubject } from "./subjects";
import { addThread, planThread, type PlannedThread } from "./write-comments";

export const postComments: UseCase<typeof contracts.postComments> = async (context, input) => {
  const threads = await planThreads(context, input);
  return { items: await changeRun(input.run, () => addThreadsOnce(context, threads)) };
};

/** Finding passages parses the output, so call this before taking the run's lock. */
export async function planThreads(
  { project }: ProjectContext,
  { run, stage, comments }: { run: string; stage: string; comments: HeldComment[] },
): Promise<PlannedThread[]> {
  const threads = [];
  for (const comment of comments) {
    const subject = await requireSubject(project, { run, stage, revision: comment.revision });
    threads.push(await planThread(subject, comment));
  }
  return threads;
}

/** Call it under the run's lock. A browser that never heard the answer sends the same comments again. */
export async function addThreadsOnce(
  context: ProjectContext,
  threads: PlannedThread[],
  options?: Parameters<typeof addThread>[2],
) {
  const added = [];
  for (const planned of threads) {
    const { columns, body, suggestion = null } = planned;
    const isPosted = await db().comment.count({
      where: {
        authorId: context.actor.userId,
        body,
        suggestion,
        thread: { start: null, ...columns, resolvedBy: null },
      },
    });
    if (!isPosted) added.push(await addThread(context, planned, options));
  }
  return added;
}
