import { setTimeout as sleep } from "node:timers/promises";
import type { InputOf } from "@/lib/core/api/contract";
import { db } from "@/lib/core/db/client";
import { execute } from "@/lib/core/db/sql";
import { getExperiment, resumeExperiment, startExperiment } from "@/lib/experiments/contracts";
import { as } from "./api";
import { skipWait } from "./skip-wait";
import { smallSwarm } from "./small-swarm";
import { untilStatus } from "./until-status";

export type Plan = Partial<InputOf<typeof startExperiment>>;

/** An arm on one of `experimentScript`'s models, by default with a single stage. */
export const arm = (name: string, swarm: Parameters<typeof smallSwarm>[0] = { stages: ["conclude"] }) => ({
  swarm: "small",
  swarmSource: smallSwarm(swarm),
  label: name,
  model: `compatible:${name}`,
  execution: "multi" as const,
});

export const experimentPlan = (project: string, plan: Plan) => ({
  project,
  tasks: ["T-1"],
  arms: [arm("sharp"), arm("dull")],
  trials: 2,
  judges: ["compatible:fair"],
  ...plan,
});

/** `input` names the experiment in an operation, and `reach` waits for a status, without the pauses between steps. */
export async function startTestExperiment(project: string, plan: Plan = {}) {
  const call = as();
  const { id } = await call(startExperiment, experimentPlan(project, plan));
  const input = { project, experiment: id };
  async function stored() {
    // Its next step would find nothing to do while a run or a judge is at work.
    const busy = await execute`SELECT 1 FROM graphile_worker._private_jobs WHERE run_at <= now() LIMIT 1`;
    if (busy) await sleep(25);
    else await skipWait(`experiment:${id}`);
    return db().experiment.findUnique({ where: { id }, select: { status: true } });
  }
  const reach = (status: string) => untilStatus(status, stored, () => call(getExperiment, input));
  /** Resumes it, and returns the contrasts that it ends with. */
  const resumed = () =>
    call(resumeExperiment, input).then(async () => (await reach("done")).report?.contrasts ?? []);
  return { input, reach, resumed };
}
