import { db } from "@/lib/core/db/client";
import type { Prisma } from "@/lib/core/db/generated/client";
import { IN_EDITOR } from "@/lib/runs/schemas";

interface Address {
  projectId: string;
  swarm: string;
  stage: string;
  task?: string | null;
  reporterId: string | null;
}

export const runsWithStage = ({ projectId, swarm, stage }: Address): Prisma.RunWhereInput => ({
  projectId,
  swarmName: swarm,
  stages: { some: { id: stage, model: IN_EDITOR } },
});

/**
 * The open run that a report is meant for, if only one can be. A hook names no task, so it is matched only
 * to its reporter's own runs: a colleague's editor must not fill them. The admin token is nobody's colleague.
 */
export async function findRun(address: Address): Promise<string | undefined> {
  const { stage, task, reporterId } = address;
  const whose = task
    ? { task: { key: { in: [task, task.toUpperCase()] } } }
    : { starterId: reporterId ?? undefined };
  const runs = await db().run.findMany({
    where: { ...runsWithStage(address), ...whose, endedAt: null },
    select: { id: true, stages: { where: { id: stage, waitingFor: "reply" }, select: { id: true } } },
  });
  const expecting = runs.filter(({ stages }) => stages.length);
  const [only, another] = expecting.length ? expecting : runs;
  return another ? undefined : only?.id;
}
