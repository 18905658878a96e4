import type { Stage, Swarm, SwarmKind } from "../schema";
import { RESULT_FILE } from "../stages";

export const BLANK_STAGE: Stage = {
  id: "stage",
  agent: "fresh",
  mindset: { name: "", text: "" },
  instructions: "",
  gate: "human",
};

const CONCLUDE = {
  research: "Give each hypothesis in focus a verdict, with the evidence for it.",
  review: "Compare the result with its spec, and end in APPROVE, REVISE or REJECT.",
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
      instructions: CONCLUDE[kind],
      writes: RESULT_FILE[kind],
      gate: "human",
    },
  ],
});
