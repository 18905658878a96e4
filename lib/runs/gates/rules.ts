import { recordActivity } from "@/lib/accounts/record-activity";
import type { ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { db, transaction } from "@/lib/core/db/client";
import type { Run } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { peopleOf } from "@/lib/accounts/audience";
import { routes } from "@/lib/core/routes";
import { powersOf } from "../purposes";
import { definitionId } from "@/lib/swarms/instance-id";
import * as contracts from "./contracts";
import { gatesLabel } from "./labels";

const { DEFAULT_RULE, EVERY } = contracts;

/** The narrowest rule that names the gate. Runs that can never reach the task's files need none. */
export async function ruleFor(
  run: Pick<Run, "projectId" | "purpose" | "swarmName">,
  stage: string,
): Promise<contracts.Rule> {
  if (!powersOf(run).isTeamWork) return DEFAULT_RULE;
  const rules = await db().gateRule.findMany({
    where: {
      projectId: run.projectId,
      swarm: { in: [run.swarmName, EVERY] },
      stage: { in: [definitionId(stage), EVERY] },
    },
  });
  const breadth = (rule: contracts.GateRule) =>
    (rule.stage === EVERY ? 2 : 0) + (rule.swarm === EVERY ? 1 : 0);
  return rules.sort((a, b) => breadth(a) - breadth(b))[0] ?? DEFAULT_RULE;
}

/** Whether the project asks more of this gate than one approval by anyone. Such a gate is never merely checked. */
export async function hasOwnRule(...gate: Parameters<typeof ruleFor>): Promise<boolean> {
  const { approvals, approverIds, starterCounts } = await ruleFor(...gate);
  return approvals > 1 || approverIds.length > 0 || !starterCounts;
}

export async function listGateRules({ project }: ProjectContext) {
  return {
    items: await db().gateRule.findMany({
      where: { projectId: project.id },
      orderBy: [{ swarm: "asc" }, { stage: "asc" }],
    }),
  };
}

export async function setGateRule(
  context: ProjectContext,
  { project: _, ...input }: ArgsOf<typeof contracts.setGateRule>,
) {
  const { id: projectId } = context.project;
  const rule = { ...input, approverIds: [...new Set(input.approverIds)] };
  const { swarm, stage, approvals, approverIds, starterCounts } = rule;
  const reviewers = await peopleOf(context.project, "reviewer");
  if (approverIds.some((id) => !reviewers.some((person) => person.id === id)))
    throw new AppError("invalid", "approverIds: each must be someone who can review in this project.");
  const able = approverIds.length || Math.max(1, reviewers.length);
  if (approvals > able)
    throw new AppError(
      "invalid",
      `The gate could never pass: it would take ${approvals} approvals, and only ${able} can give one.`,
    );

  return transaction(async () => {
    await db().gateRule.upsert({
      where: { projectId_swarm_stage: { projectId, swarm, stage } },
      create: { projectId, ...rule },
      update: rule,
    });
    await announceRule(context, `set the rule for ${gatesLabel(rule)}`, {
      approvals,
      approverIds,
      starterCounts,
    });
    return {};
  });
}

export function deleteGateRule(
  context: ProjectContext,
  { swarm, stage }: ArgsOf<typeof contracts.deleteGateRule>,
) {
  return transaction(async () => {
    const { count } = await db().gateRule.deleteMany({
      where: { projectId: context.project.id, swarm, stage },
    });
    if (count) await announceRule(context, `removed the rule for ${gatesLabel({ swarm, stage })}`);
    return {};
  });
}

const announceRule = ({ actor, project }: ProjectContext, summary: string, rule?: contracts.Rule) =>
  recordActivity(actor, {
    type: "gate.rule_changed",
    summary,
    href: routes.projectSettings(project.slug),
    projectId: project.id,
    data: rule,
  });
