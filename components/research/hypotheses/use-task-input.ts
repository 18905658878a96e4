import { useProject } from "@/components/projects/use-project";
import { useTask } from "@/components/projects/tasks/use-task";

/** The project and task of this page, as an operation's input. */
export const useTaskInput = () => ({ project: useProject().slug, task: useTask().key });
