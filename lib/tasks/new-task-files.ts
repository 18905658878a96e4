import { slugify } from "@/lib/projects/slugify";
import type { TaskModel } from "@/lib/tfw/types";

/** Where a task that has no files yet gets them. */
export function placeNewTask(key: string, title: string) {
  const name = [key, slugify(title, "_", 40)].filter(Boolean).join("__");
  return { folder: `tasks/${name}`, hlFile: `HL-${name}.md` };
}

type Placed = Pick<TaskModel, "key" | "title" | "folder" | "iterationsPath">;

/** Where its files are, or will be. */
export const folderOf = ({ key, title, folder }: Placed) => folder ?? placeNewTask(key, title).folder;

export const planPathOf = (task: Placed) =>
  task.iterationsPath ?? `${folderOf(task)}/research/iterations.yaml`;

export const today = () => new Date().toISOString().slice(0, 10);
