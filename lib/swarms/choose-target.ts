import { AppError } from "@/lib/core/errors";
import { isClosedInPlan } from "@/lib/tfw/attention";
import { awaitsAnswer } from "@/lib/tfw/current-status";
import type { Hypothesis, Iteration, Phase, TaskModel } from "@/lib/tfw/types";
import { skeleton } from "./skeleton";

const isOver = (iteration: Iteration) =>
  iteration.state === "complete" || (iteration.state === "planned" && isClosedInPlan(iteration));

/** The iteration after the last finished one. It may be planned or begun already. */
export function nextIterationNumber({ iterations }: TaskModel): number {
  const finished = Math.max(0, ...iterations.filter(isOver).map(({ number }) => number));
  const later = iterations.map(({ number }) => number).filter((number) => number > finished);
  return later.length ? Math.min(...later) : finished + 1;
}

/** The hypotheses asked for, else those planned, else those open or unclear, else all that have not been given up. */
export function hypothesesInFocus(task: TaskModel, iteration?: Iteration, asked?: string[]): Hypothesis[] {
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

/** What a review looks at: the phase of that id or folder, or else the task as a whole. */
export function phaseUnderReview(task: TaskModel, name?: string): Phase | undefined {
  if (!name) return task.phases.find(({ id }) => id === null);
  const wanted = skeleton(lastName(name));
  const phases = task.phases.filter(({ id }) => id !== null);
  const phase = phases.find(({ id, folder }) =>
    [id ?? "", lastName(folder)].some((known) => skeleton(known) === wanted),
  );
  if (phase) return phase;
  const known = phases.length ? `Its phases are ${phases.map(({ id }) => id).join(", ")}.` : "It has none.";
  throw new AppError("not_found", `${task.key} has no phase "${name}". ${known}`);
}

const lastName = (path: string) => path.split(/[/\\]/).findLast(Boolean) ?? "";
