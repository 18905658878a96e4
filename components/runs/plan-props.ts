import type { InputOf, OutputOf } from "@/lib/core/api/contract";
import type { planRun, startRun } from "@/lib/runs/contracts";

export type Plan = OutputOf<typeof planRun>;

/** What a person changed. The server supplies the plan's defaults for the rest. */
export type Choices = Omit<InputOf<typeof startRun>, "project" | "task" | "swarm" | "model">;

export interface PlanProps {
  plan: Plan;
  choices: Choices;
  onChange: (changes: Choices) => void;
}

export const hypothesesIn = (plan: Plan, choices: Choices) =>
  choices.hypotheses ?? plan.hypotheses.filter(({ selected }) => selected).map(({ id }) => id);
