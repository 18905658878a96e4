import { csvOf } from "@/lib/core/csv";
import { describeFlags } from "@/lib/tfw/attention";
import { statusText } from "@/lib/tfw/guesses";
import type { ListedHypothesis } from "./contracts";

/** One row for each hypothesis, three columns for each iteration. */
export function toCsv(hypotheses: ListedHypothesis[]): string {
  const judged = new Set(
    hypotheses.flatMap(({ verdicts }) => verdicts.flatMap(({ iteration }) => iteration ?? [])),
  );
  const columns = [null, ...[...judged].sort((a, b) => a - b)];
  const header = [
    ...["Task", "Task title", "Hypothesis", "Statement", "Status", "Needs attention"],
    ...columns.flatMap((column) =>
      ["status", "wording", "evidence"].map(
        (part) => `${column === null ? "HL" : `Iteration ${column}`} ${part}`,
      ),
    ),
  ];
  const rows = hypotheses.map(({ task, id, statement, status, sure, flags, verdicts }) => [
    ...[
      task.key,
      task.title,
      id,
      statement,
      statusText({ status, sure }),
      describeFlags(flags, { verdicts }),
    ],
    ...columns.flatMap((column) => {
      const verdict = verdicts.find(({ iteration }) => iteration === column);
      return [verdict ? statusText(verdict) : "", verdict?.label ?? "", verdict?.evidence ?? ""];
    }),
  ]);
  return csvOf([header, ...rows]);
}
