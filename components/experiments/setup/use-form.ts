import { useFormDraft } from "@/components/core/drafts/use-form-draft";
import { DEFAULT_RUBRIC, type Arm, type Plan } from "@/lib/experiments/plan";
import type { PresetName, Rival } from "@/lib/experiments/presets";
import type { Budget } from "@/lib/runs/schemas";

/** The new-experiment form. What is optional here follows from the rest until someone sets it. */
interface Fields extends Pick<Plan, "tasks" | "compare" | "decidedBy"> {
  name: string;
  preset: PresetName;
  swarm: string;
  model?: string;
  rival: Rival;
  /** The arms, once they are adjusted one by one. */
  adjusted?: Arm[];
  phase: string;
  /** One to a line. */
  items?: string;
  within?: Plan["within"];
  trials: string;
  judges?: string[];
  /** The rubric. The list of drafts shows the field of this name. */
  text: string;
  budget: Budget;
}

const BLANK: Fields = {
  name: "",
  preset: "swarm-vs-single",
  swarm: "research",
  rival: {},
  compare: "baseline",
  tasks: [],
  phase: "",
  trials: "20",
  decidedBy: "models",
  text: DEFAULT_RUBRIC,
  budget: { tokens: null, cost: null },
};

export type Form = ReturnType<typeof useForm>;

export function useForm(project: string) {
  const [fields, set, discard] = useFormDraft(`experiment:${project}:new`, "New experiment", BLANK);
  return { fields, set, discard, isChanged: JSON.stringify(fields) !== JSON.stringify(BLANK) };
}
