import { hasRole, type Actor } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import type { Project, Run } from "@/lib/core/db/generated/client";
import { peopleOf } from "@/lib/accounts/audience";
import type { Answer } from "../events";
import { fromJson } from "../snapshot";
import { ruleFor } from "./rules";

export type GateRun = Pick<Run, "id" | "projectId" | "purpose" | "swarmName" | "starterId">;

/** Where a gate stands under the rule and the people of this moment: whoever lost the right to approve no longer counts. */
export async function tallyGate(project: Project, run: GateRun, stage: { id: string; attempt: number }) {
  const rule = await ruleFor(run, stage.id);
  const isNamed = (userId: string | null) =>
    !rule.approverIds.length || rule.approverIds.includes(userId ?? "");
  const isBarredStarter = (userId: string | null) => !rule.starterCounts && userId === run.starterId;
  const mayApprove = (userId: string | null) => isNamed(userId) && !isBarredStarter(userId);
  const approvers = (await peopleOf(project, "reviewer")).filter(({ id }) => mayApprove(id));
  // The admin token is not a person, so it counts once, and only under a rule that names no approvers.
  const counts = (userId: string | null) =>
    userId ? approvers.some(({ id }) => id === userId) : mayApprove(null);

  const given = await db().approval.findMany({
    where: { runId: run.id, stage: stage.id },
    orderBy: { id: "asc" },
  });
  const approvals = given.map((one) => ({
    ...one,
    answers: fromJson<Answer[]>(one.answers),
    counts: one.attempt === stage.attempt && counts(one.userId),
  }));
  const hasApproved = (userId: string | null) => approvals.some((one) => one.counts && one.userId === userId);
  const missing = Math.max(0, rule.approvals - approvals.filter((one) => one.counts).length);

  function refusalFor(actor: Actor): { code: "forbidden" | "conflict"; message: string } | null {
    const forbid = (message: string) => ({ code: "forbidden", message }) as const;
    if (!hasRole(actor, "reviewer")) return forbid("Approving takes the reviewer role.");
    if (isBarredStarter(actor.userId))
      return forbid("You started this run, so someone else must approve it.");
    if (!isNamed(actor.userId)) return forbid("You are not among this gate's approvers.");
    // Once a rule is eased, the approvals in hand may be enough, and any of their givers can say so.
    if (hasApproved(actor.userId) && missing)
      return { code: "conflict", message: `You have approved this revision. It needs ${missing} more.` };
    return null;
  }

  const awaited = approvers.filter(({ id }) => !missing || !hasApproved(id));
  return { rule, approvals, missing, awaited, hasApproved, refusalFor };
}
