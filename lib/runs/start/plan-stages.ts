import { sharesConversation } from "@/lib/swarms/compose/compose-stage";
import { stageFilePath } from "@/lib/swarms/kinds";
import { resolveStages, stageOrder } from "@/lib/swarms/stages";
import type { PlannedStage } from "../events";
import { powersOf, type Purpose } from "../purposes";
import { runnerOf } from "../runners";
import type { RunOptions, Snapshot } from "../snapshot";

export interface Plan {
  purpose: Purpose;
  model: string;
  snapshot: Snapshot;
  options: RunOptions;
  onlyStage?: string;
}

/** A run's stages in order. Those that share the conversation also wait for each other. */
export function planStages({ snapshot, options, purpose, model, onlyStage }: Plan) {
  const { swarm, material } = snapshot;
  const { execution } = options.settings;
  const stages = stageOrder(resolveStages(swarm)).filter(({ id }) => !onlyStage || id === onlyStage);
  const shared = stages.filter((stage) => sharesConversation(stage, execution));
  // A stage's own model gives way to a person, an editor or a rehearsal, and to the one agent of `single`.
  const ownModels = runnerOf(model).converses && execution === "multi";
  return stages.map((stage): PlannedStage & { model: string } => {
    const before = [...stage.inputs, shared[shared.indexOf(stage) - 1]?.id];
    return {
      id: stage.id,
      mindset: stage.mindset.name,
      agent: shared.includes(stage) ? "coordinator" : "fresh",
      gate: powersOf({ purpose }).isAttended ? stage.gate : "auto",
      path: stageFilePath(swarm, material, stage),
      after: stages.map(({ id }) => id).filter((id) => before.includes(id)),
      model: (ownModels && stage.model) || model,
    };
  });
}
