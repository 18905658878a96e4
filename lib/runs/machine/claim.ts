import { query } from "@/lib/core/db/sql";
import { lockName } from "@/lib/core/db/locks";
import type { Run } from "@/lib/core/db/generated/client";
import { env } from "@/lib/core/env";
import { AppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import { kindOf } from "@/lib/swarms/kinds";
import { requireRun } from "../run-row";
import { titleOf } from "./announce";

/**
 * The key that keeps two runs from writing the same thing: a task's next iteration, or the review of one phase.
 * Null for a kind whose runs each have files of their own.
 */
export const claimOf = ({ taskId, kind, phase }: Pick<Run, "taskId" | "kind" | "phase">) =>
  kindOf({ kind }).isExclusive ? [taskId, kind, phase ?? ""].join(" ") : null;

export async function holderOf(claim: string | null): Promise<string | null> {
  if (!claim) return null;
  const [holder] = await query<{ id: string }>`SELECT id FROM "Run" WHERE claim = ${claim}`;
  return holder?.id ?? null;
}

/** Nobody else can take the claim until the caller's transaction ends. */
export async function assertUnclaimed(claim: string | null): Promise<void> {
  // Both are sent before any await, so that a statement which the caller sends beside this comes after them.
  const [, id] = await Promise.all([claim && lockName(claim), holderOf(claim)]);
  if (!id) return;
  const run = await requireRun(id);
  throw new AppError(
    "conflict",
    `${run.starterName}'s run of ${titleOf(run)} is already working on this. Finish or cancel it first: ${env.publicUrl()}${routes.run(run.project.slug, id)}`,
    { run: id },
  );
}
