import { AppError } from "@/lib/core/errors";
import { isClosedInPlan } from "@/lib/tfw/attention";
import { awaitsAnswer } from "@/lib/tfw/current-status";
import type { Hypothesis, Iteration, TaskModel } from "@/lib/tfw/types";
import { shortStatus } from "@/lib/tfw/guesses";

const isOver = (iteration: Iteration) =>
  iteration.state === "complete" || (iteration.state === "planned" && isClosedInPlan(iteration));

/** The iteration after the last finished one. It may be planned or begun already. */
export function nextIterationNumber({ iterations }: TaskModel): number {
  const finished = Math.max(0, ...iterations.filter(isOver).map(({ number }) => number));
  const later = iterations.map(({ number }) => number).filter((number) => number > finished);
  return later.length ? Math.min(...later) : finished + 1;
}

/** The hypotheses in focus, as a stage is told of them. */
export const hypothesesInFocus = (task: TaskModel, iteration?: Iteration, asked?: string[]) =>
  chooseHypotheses(task, iteration, asked).map((one) => ({
    id: one.id,
    statement: one.statement,
    status: shortStatus(one),
  }));

/** The hypotheses asked for, else those planned, else those open or unclear, else all that have not been given up. */
function chooseHypotheses(task: TaskModel, iteration?: Iteration, asked?: string[]): Hypothesis[] {
  const named = (ids: string[]) =>
    task.hypotheses.filter(({ id }) => ids.some((wanted) => wanted.toUpperCase() === id.toUpperCase()));
  if (asked) {
    const stranger = asked.find((id) => !named([id]).length);
    if (stranger) throw new AppError("invalid", `${task.key} has no hypothesis ${stranger}.`);
    return named(asked);
  }
  const planned = named(iteration?.plannedHypotheses ?? []);
  const open = task.hypotheses.filter(awaitsAnswer);
  const standing = task.hypotheses.filter(({ status }) => status !== "dropped" && status !== "superseded");
  return [planned, open].find((found) => found.length) ?? standing;
}
