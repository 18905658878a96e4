"use client";

import { useProject } from "@/components/projects/use-project";
import { useTask } from "@/components/projects/tasks/use-task";

/** What every operation on the page's task starts with. */
export const useTaskInput = () => ({ project: useProject().slug, task: useTask().key });
