import { saysFinished } from "./read/board";
import type { ProjectConfig, TaskModel } from "./types";

/** Whether its status is a word such as COMPLETE: the id of a status where the project declares it, and else DONE. */
export const hasOwnWordForDone = ({ status, statusLabel }: TaskModel) =>
  status !== "DONE" && saysFinished(statusLabel ?? "");

/** The task with such a word settled. One document cannot tell, because another file declares the statuses. */
export function withProjectStatus<Task extends TaskModel>(task: Task, { statuses }: ProjectConfig): Task {
  const isDone = hasOwnWordForDone(task) && !statuses.some(({ id }) => id === task.status);
  return isDone ? { ...task, status: "DONE" } : task;
}
