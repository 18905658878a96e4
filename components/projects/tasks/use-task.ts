import { createContext, use } from "react";
import type { TaskDetail } from "@/lib/projects/tasks/contracts";

export const TaskContext = createContext<TaskDetail | null>(null);

/** The task whose page this is. */
export function useTask(): TaskDetail {
  const task = use(TaskContext);
  if (!task) throw new Error("useTask needs a TaskLayout above it.");
  return task;
}
