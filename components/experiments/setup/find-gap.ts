import { MAX_TASKS, MAX_TRIALS, type PlanInput } from "@/lib/experiments/plan";
import { budget as budgetSchema, type Budget } from "@/lib/runs/schemas";

const hasTwice = (values: string[]) => new Set(values).size < values.length;

/** What the form still needs before its plan can be estimated, as an instruction. */
export function gapInPlan({ arms, tasks, trials, judges, decidedBy, rubric }: PlanInput): string | undefined {
  const labels = arms.map(({ label }) => label.trim());
  if (arms.some(({ model }) => !model)) return "Choose a model for each arm";
  if (labels.includes("") || hasTwice(labels)) return "Give each arm its own label";
  if (decidedBy === "models" && !judges.length) return "Choose a model to judge";
  if (hasTwice(judges)) return "Name each judge once";
  if (!tasks.length) return "Choose a task";
  if (tasks.length > MAX_TASKS) return `Choose at most ${MAX_TASKS} tasks`;
  if (!Number.isInteger(trials) || trials < 1 || trials > MAX_TRIALS)
    return `Give a whole number of trials from 1 to ${MAX_TRIALS}`;
  if (!rubric.trim()) return "Write a rubric";
}

export function problemWithBudget({ tokens, cost }: Budget): string | undefined {
  if (!budgetSchema.shape.tokens.safeParse(tokens).success)
    return "The token budget must be a whole number from 1 to 2 billion, or empty for no limit.";
  if (!budgetSchema.shape.cost.safeParse(cost).success)
    return "The cost budget must be more than 0, or empty for no limit.";
}
