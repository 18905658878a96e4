import { allPages } from "@/lib/core/api/contract";
import type { UseCase } from "@/lib/core/api/operation";
import { loadTask } from "@/lib/projects/tasks/load-task";
import type * as contracts from "./contracts";
import { findHypotheses } from "./list-hypotheses";
import { toCsv } from "./to-csv";
import { projectReport, taskReport } from "./to-markdown";

const PAGE = 5000;

export const exportHypotheses: UseCase<typeof contracts.exportHypotheses> = async (
  { project },
  { format, ...filters },
) => {
  const hypotheses = await allPages((cursor) =>
    findHypotheses(project.id, { ...filters, cursor, limit: PAGE }),
  );

  const name = `${filters.task ?? project.slug}-hypotheses`;
  if (format === "csv")
    return { name: `${name}.csv`, type: "text/csv; charset=utf-8", body: toCsv(hypotheses) };
  const body = filters.task
    ? taskReport(await loadTask(project.id, filters.task), hypotheses)
    : projectReport(project.name, hypotheses);
  return { name: `${name}.md`, type: "text/markdown; charset=utf-8", body };
};
