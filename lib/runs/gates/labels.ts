import { stageTitle } from "@/lib/swarms/stages";
import { EVERY, type GateRule } from "./contracts";

/** "every gate", "every gate of research", "the Challenge gate of research". */
export function gatesLabel({ swarm, stage }: Pick<GateRule, "swarm" | "stage">): string {
  const gates = stage === EVERY ? "every gate" : `the ${stageTitle(stage)} gate`;
  return swarm === EVERY ? gates : `${gates} of ${swarm}`;
}
