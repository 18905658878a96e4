import { recordActivity } from "@/lib/accounts/record-activity";
import type { Author } from "@/lib/core/actor";
import { db, transaction } from "@/lib/core/db/client";
import { lockRow } from "@/lib/core/db/locks";
import type { Experiment, ExperimentRun, Prisma } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import { fromJson, type RunOptions, type Snapshot } from "@/lib/runs/snapshot";
import type { Plan } from "./plan";
import type { Estimate, ExperimentStatus } from "./schemas";
import { isOver } from "./schemas";

export type ExperimentRow = ReturnType<typeof asExperiment>;

export const asExperiment = (row: Experiment) => ({
  ...row,
  status: row.status as ExperimentStatus,
  plan: fromJson<Plan>(row.plan),
  estimate: fromJson<Estimate>(row.estimate),
});

export async function requireExperiment(projectId: string, id: string): Promise<ExperimentRow> {
  const row = await db().experiment.findUnique({ where: { id, projectId } });
  if (!row) throw new AppError("not_found", `There is no experiment "${id}" in this project.`);
  return asExperiment(row);
}

export async function requireEnded(projectId: string, id: string): Promise<ExperimentRow> {
  const experiment = await requireExperiment(projectId, id);
  if (!isOver(experiment.status))
    throw new AppError("conflict", "The experiment has no report until it has ended.");
  return experiment;
}

/** Every change to an experiment is made in a transaction that holds its row. */
export function changeExperiment<Result>(
  projectId: string,
  id: string,
  change: (experiment: ExperimentRow) => Promise<Result>,
) {
  return transaction(async () => {
    await lockRow("Experiment", id);
    return change(await requireExperiment(projectId, id));
  });
}

export const updateExperiment = (
  { id }: ExperimentRow,
  data: Prisma.ExperimentUpdateInput & { status?: ExperimentStatus },
) => db().experiment.update({ where: { id }, data, select: { id: true } });

export async function loadSetup({
  experimentId,
  task,
  arm,
}: Pick<ExperimentRun, "experimentId" | "task" | "arm">) {
  const setup = await db().experimentSetup.findUniqueOrThrow({
    where: { experimentId_task_arm: { experimentId, task, arm } },
  });
  return {
    ...setup,
    snapshot: fromJson<Snapshot>(setup.snapshot),
    options: fromJson<RunOptions>(setup.options),
  };
}

/** Records "AUTHOR verb EXPERIMENT" as an activity. The experiment's starter is told of what others do. */
export async function announce(experiment: ExperimentRow, author: Author, event: string, verb: string) {
  const { id, name, projectId, starterId } = experiment;
  const { slug } = await db().project.findUniqueOrThrow({ where: { id: projectId } });
  await recordActivity(author, {
    type: `experiment.${event}`,
    summary: `${verb} the experiment ${name}`,
    href: event === "deleted" ? routes.experiments(slug) : routes.experiment(slug, id),
    projectId,
    recipients: starterId ? [starterId] : [],
    data: { experiment: id },
  });
}
