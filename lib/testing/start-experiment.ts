import { expect } from "vitest";
import type { InputOf } from "@/lib/core/api/contract";
import { getExperiment, resumeExperiment, startExperiment } from "@/lib/experiments/contracts";
import { as } from "./api";
import { skipWait } from "./skip-wait";
import { smallSwarm } from "./small-swarm";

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
  const read = () => call(getExperiment, input);
  async function reach(status: string) {
    const step = async () => {
      await skipWait(`experiment:${id}`);
      return (await read()).status;
    };
    await expect.poll(step, { interval: 100 }).toBe(status);
    return read();
  }
  /** Resumes it, and returns the contrasts that it ends with. */
  const resumed = () =>
    call(resumeExperiment, input).then(async () => (await reach("done")).report?.contrasts ?? []);
  return { input, reach, resumed };
}
