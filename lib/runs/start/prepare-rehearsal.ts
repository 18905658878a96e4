import type { Project } from "@/lib/core/db/generated/client";
import { kindOf } from "@/lib/swarms/kinds";
import type { Swarm } from "@/lib/swarms/schema";
import type { TaskModel } from "@/lib/tfw/types";
import { prepareRun, type Request } from "./prepare-run";

/** The latest iteration, or the last run of another kind, that has a file for every stage to be played. */
export async function prepareRehearsal(
  project: Pick<Project, "id">,
  task: TaskModel,
  swarm: Swarm,
  { execution, depth, language, phase, onlyStage }: Omit<Request, "purpose">,
) {
  const played = onlyStage ? [onlyStage] : swarm.stages.map(({ id }) => id);
  const iterations = kindOf(swarm).isIteration
    ? task.iterations.map(({ number }) => number).reverse()
    : [undefined];
  for (const iteration of iterations) {
    const request = {
      purpose: "rehearsal",
      execution,
      depth,
      language,
      phase,
      onlyStage,
      iteration,
    } as const;
    const prepared = await prepareRun(project, task, swarm, request);
    if (played.every((id) => prepared.snapshot.standIns.some(({ stage }) => stage === id))) return prepared;
  }
  return undefined;
}
