import type { Project } from "@/lib/core/db/generated/client";
import { skippedGiven } from "@/lib/swarms/branches";
import { splitItems } from "@/lib/swarms/compose/joined-items";
import { kindOf } from "@/lib/swarms/kinds";
import type { Swarm } from "@/lib/swarms/schema";
import { resolveStages, type ResolvedStage } from "@/lib/swarms/stages";
import type { TaskModel } from "@/lib/tfw/types";
import { prepareRun, type Request } from "./prepare-run";

/** The latest iteration, or the last run of another kind, that has a file for every stage to be played. */
export async function prepareRehearsal(
  project: Pick<Project, "id">,
  task: TaskModel,
  swarm: Swarm,
  { execution, depth, language, phase, onlyStage, ask }: Omit<Request, "purpose">,
) {
  const stages = resolveStages(swarm);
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
      ask,
      iteration,
    } as const;
    const prepared = await prepareRun(project, task, swarm, request);
    const files = Object.fromEntries(prepared.snapshot.standIns.map(({ stage, text }) => [stage, text]));
    const skipped = skippedGiven(stages, files);
    const played = stages.filter(({ id }) => (onlyStage ? id === onlyStage : !skipped.has(id)));
    const itemsIn = ({ id }: ResolvedStage) => splitItems(files[id] ?? "").map(({ label }) => label);
    if (!played.every((stage) => Object.hasOwn(files, stage.id) && (!stage.each || itemsIn(stage).length)))
      continue;
    // Only the items that were typed then have a reply to play.
    const typed = played.filter(({ each }) => each === "items").flatMap(itemsIn);
    return { ...prepared, options: { ...prepared.options, items: [...new Set(typed)] } };
  }
  return undefined;
}
