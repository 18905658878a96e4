import { isClosedInPlan } from "@/lib/tfw/attention";
import type { Iteration, RecordKind } from "@/lib/tfw/types";
import { GLOSSARY } from "@/lib/core/glossary";

export const RECORD_NAMES: Record<RecordKind, { one: string; many: string }> = {
  decision: { one: "Decision", many: "Decisions" },
  question: { one: "Question", many: "Questions" },
  fact: { one: "Fact candidate", many: "Fact candidates" },
  insight: { one: "Insight", many: "Insights" },
  update: { one: "Framing update", many: "Framing updates" },
  thread: { one: "Open thread", many: "Open threads" },
  finding: { one: "Finding", many: "Findings" },
};

/** How far an iteration without a RES has come. */
export function progressOf(iteration: Pick<Iteration, "state" | "plannedStatus">) {
  if (isClosedInPlan(iteration)) return "Closed, without a result here";
  return iteration.state === "started" ? "In progress" : "Planned";
}

export const iterationName = (iteration: number | null) =>
  iteration === null ? GLOSSARY.hl.word : `Iteration ${iteration}`;
