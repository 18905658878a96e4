import { z } from "zod";
import type { ProjectContext, UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { defineJob, handle } from "@/lib/core/jobs/queue";
import { readFile, sourceFileName } from "@/lib/sources/store/read-content";
import type { SourceContent } from "@/lib/sources/store/save-sources";
import { sourceDetailsSchema } from "@/lib/tfw/evidence/source-file";
import {
  FRAMING_LIMITS,
  type addPendingSource as add,
  type removePendingSource as remove,
} from "./contracts";

const DAY_MS = 24 * 60 * 60 * 1000;

const ownedBy = ({ actor, project }: ProjectContext) => ({ projectId: project.id, userId: actor.userId });

export const addPendingSource: UseCase<typeof add> = async (context, file) => {
  const name = sourceFileName(file.name);
  const original = { name: name || "The file", bytes: Buffer.from(file.content, "base64") };
  const { details, body } = await readFile(original, name, { signal: context.signal });
  const { id } = await db().pendingSource.create({
    data: { ...ownedBy(context), details, body },
    select: { id: true },
  });
  return { id, gaps: details.gaps ?? [] };
};

export async function discardPendingSources(context: ProjectContext, ids: string[]) {
  await db().pendingSource.deleteMany({ where: { ...ownedBy(context), id: { in: ids } } });
  return {};
}

export const removePendingSource: UseCase<typeof remove> = (context, { id }) =>
  discardPendingSources(context, [id]);

/** The caller's files, in the order of `ids`. A file that was added twice comes once. */
export async function loadPendingSources(context: ProjectContext, ids: string[]): Promise<SourceContent[]> {
  const rows = await db().pendingSource.findMany({ where: { ...ownedBy(context), id: { in: ids } } });
  const gone = ids.filter((id) => !rows.some((row) => row.id === id));
  if (gone.length > 0)
    throw new AppError("not_found", "A file of this question is no longer kept. Add it again.", { gone });
  const sources = rows
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    .map(({ details, body }) => ({ details: sourceDetailsSchema.parse(details), body }));
  return sources.filter(
    (source) => source === sources.find(({ details }) => details.sha256 === source.details.sha256),
  );
}

export const prunePendingSources = handle(
  defineJob({ name: "prunePendingSources", payload: z.object({}), cron: "23 4 * * *" }),
  async () => {
    const before = new Date(Date.now() - FRAMING_LIMITS.pendingDays * DAY_MS);
    await db().pendingSource.deleteMany({ where: { createdAt: { lt: before } } });
  },
);
