import { z } from "zod";
import { byNaturalOrder } from "@/lib/core/text";
import { taskModelSchema, warningSchema, type TaskModel, type Warning } from "./types";

export const reportSchema = z.object({
  tasks: z.array(taskModelSchema.omit({ warnings: true })),
  warnings: z.array(warningSchema),
});
export type Report = z.infer<typeof reportSchema>;

/** What `inspect` and `report` print. The tasks' own warnings join those given, each once. */
export function toReport(tasks: TaskModel[], warnings: Warning[] = []): Report {
  const all = [...warnings, ...tasks.flatMap((task) => task.warnings)];
  const distinct = new Map(all.map((each) => [`${each.file}:${each.line}:${each.message}`, each]));
  return {
    tasks: tasks.map(({ warnings: _, ...task }) => task).sort((a, b) => byNaturalOrder(a.key, b.key)),
    warnings: [...distinct.values()].sort((a, b) => byNaturalOrder(a.file, b.file) || a.line - b.line),
  };
}
