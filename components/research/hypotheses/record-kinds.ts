import { isClosedInPlan } from "@/lib/tfw/attention";
import type { Iteration, RecordKind } from "@/lib/tfw/types";

export const RECORD_NAMES: Record<RecordKind, { one: string; many: string }> = {
  decision: { one: "Decision", many: "Decisions" },
  question: { one: "Question", many: "Questions" },
  fact: { one: "Fact candidate", many: "Fact candidates" },
  insight: { one: "Insight", many: "Insights" },
  update: { one: "HL update", many: "HL updates" },
  thread: { one: "Open thread", many: "Open threads" },
  finding: { one: "Finding", many: "Findings" },
};

/** How far an iteration without a RES has come. */
export function progressOf(iteration: Pick<Iteration, "state" | "plannedStatus">) {
  if (isClosedInPlan(iteration)) return "Closed, without a RES here";
  return iteration.state === "started" ? "In progress" : "Planned";
}

export const iterationName = (iteration: number | null) =>
  iteration === null ? "HL" : `Iteration ${iteration}`;
