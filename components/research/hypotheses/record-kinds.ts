import type { RecordKind } from "@/lib/tfw/types";

export const RECORD_NAMES: Record<RecordKind, { one: string; many: string }> = {
  decision: { one: "Decision", many: "Decisions" },
  question: { one: "Question", many: "Questions" },
  fact: { one: "Fact candidate", many: "Fact candidates" },
  insight: { one: "Insight", many: "Insights" },
  update: { one: "HL update", many: "HL updates" },
  thread: { one: "Open thread", many: "Open threads" },
  finding: { one: "Finding", many: "Findings" },
};

export const iterationName = (iteration: number | null) =>
  iteration === null ? "HL" : `Iteration ${iteration}`;
