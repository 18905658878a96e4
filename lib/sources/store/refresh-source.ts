import type { ProjectContext, UseCase } from "@/lib/core/api/operation";
import { AppError, isAppError } from "@/lib/core/errors";
import { requireTask } from "@/lib/projects/tasks/load-task";
import type * as contracts from "../contracts";
import { changingSources } from "./change-source";
import { hasHiddenSecret } from "./hide-secrets";
import type { ListedSource } from "./load-sources";
import { readPage, type Watch } from "./read-content";
import { assertSeen, requireSource, type TaskRef } from "./require-source";
import { bodyOf, storeRevision } from "./store-content";

export const refreshSource: UseCase<typeof contracts.refreshSource> = async (context, input) => {
  const task = await requireTask(context.project.id, input.task);
  const source = await requireSource(task, input.source);
  assertSeen(source, input.baseRevision ?? source.revision);
  return fetchAgain(context, task, source, { signal: context.signal, force: input.force });
};

/** Fetches a web source's address, and stores the page as a revision if its text has changed. */
export async function fetchAgain(
  context: ProjectContext,
  task: TaskRef,
  source: ListedSource,
  { force, ...watch }: Watch & { force?: boolean },
) {
  const { id, details, revision } = source;
  const stays = `The stored copy of ${id} stays.`;
  if (!details.url)
    throw new AppError("invalid", `${id} has no web address. Replace it with a newer file instead.`);
  if (hasHiddenSecret(details.url))
    throw new AppError(
      "invalid",
      `The address of ${id} held a password or a token, which was not stored. To refresh it, add the whole address again.`,
    );

  const page = await readPage(details.url, watch, await bodyOf(source)).catch((error: unknown) => {
    throw isAppError(error)
      ? new AppError(error.code, `${error.message.replace(/\.?$/, ".")} ${stays}`)
      : error;
  });
  if (page.doubt && !force)
    throw new AppError("upstream", `The address now gives what looks like ${page.doubt}. ${stays}`, {
      doubt: page.doubt,
    });
  return changingSources(context, task.key, async () =>
    storeRevision(context, task, await requireSource(task, id), page, {
      baseRevision: revision,
      note: "Fetched again",
    }),
  );
}
