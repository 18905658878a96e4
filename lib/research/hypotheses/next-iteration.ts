import { finishedIterations, isClosedInPlan } from "@/lib/tfw/attention";
import { awaitsAnswer } from "@/lib/tfw/current-status";
import type { ProjectConfig, TaskModel } from "@/lib/tfw/types";
import type { SeenPlan } from "./contracts";

type Task = Pick<TaskModel, "iterations" | "hypotheses" | "minIterations" | "maxIterations">;

/** Where research stands, and what the next iteration has to work with. */
export function nextIteration(task: Task, config: ProjectConfig) {
  const latest = task.iterations.findLast(({ state }) => state !== "planned")?.number ?? 0;
  const waiting = task.iterations.find((one) => one.number > latest && !isClosedInPlan(one));
  const finished = finishedIterations(task);
  return {
    number: waiting?.number ?? (task.iterations.at(-1)?.number ?? 0) + 1,
    waiting,
    finished: finished.length,
    minIterations: task.minIterations ?? config.minIterations,
    maxIterations: task.maxIterations ?? config.maxIterations,
    unsettled: task.hypotheses.filter(awaitsAnswer),
    threads: finished.at(-1)?.threads.filter(({ status }) => status !== "struck out") ?? [],
  };
}

export type NextIteration = ReturnType<typeof nextIteration>;

export const planOf = ({ number, waiting }: NextIteration): SeenPlan => ({
  number,
  focus: waiting?.focus ?? null,
  hypotheses: waiting?.plannedHypotheses ?? [],
});

/** The first iteration after the finished ones that is planned or begun. A person can record it by hand. */
export function unfinishedIteration(task: Pick<Task, "iterations">) {
  const latest = finishedIterations(task).at(-1)?.number ?? 0;
  return task.iterations.find(
    (one) => one.number > latest && (one.state === "started" || !isClosedInPlan(one)),
  );
}
