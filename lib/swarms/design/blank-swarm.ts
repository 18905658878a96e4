import { kindOf } from "../kinds";
import type { Stage, Swarm, SwarmKind } from "../schema";

export const BLANK_STAGE: Stage = {
  id: "stage",
  agent: "fresh",
  mindset: { name: "", text: "" },
  instructions: "",
  gate: "human",
};

/** The smallest swarm that runs: one stage, which writes the result. */
export const blankSwarm = (name: string, kind: SwarmKind): Swarm => ({
  version: 1,
  name,
  kind,
  context: ["AGENTS.md"],
  stages: [
    {
      id: "conclude",
      agent: "coordinator",
      mindset: { name: "Lead", text: "You say what the evidence supports, and no more." },
      instructions: kindOf({ kind }).result.instructions,
      writes: kindOf({ kind }).result.file,
      gate: "human",
    },
  ],
});
