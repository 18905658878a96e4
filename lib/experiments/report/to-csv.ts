import { csvOf } from "@/lib/core/csv";
import type { ExperimentRow } from "../experiment-row";
import { measures } from "../schemas";
import type { Pair } from "./load-pairs";

/** One row for each pair. */
export function toCsv({ plan }: ExperimentRow, pairs: Pair[]): string {
  const sides = ["first", "second"] as const;
  const keys = ["status", ...measures.keyof().options] as const;
  const header = [
    "task",
    "trial",
    ...sides,
    "outcome",
    ...plan.judges,
    ...sides.flatMap((side) => keys.map((key) => `${side} ${key}`)),
  ];
  const rows = pairs.map((pair) => [
    pair.task,
    pair.trial,
    ...sides.map((side) => plan.arms[pair[side].arm]?.label),
    pair.outcome,
    ...plan.judges
      .map((model) => pair.votes.find(({ judge }) => judge === model))
      .map((vote) => (vote?.fault ? `tie (${vote.fault})` : vote?.outcome)),
    ...sides.flatMap((side) => keys.map((key) => pair[side][key])),
  ]);
  return csvOf([header, ...rows].map((row) => row.map((cell) => `${cell ?? ""}`)));
}
