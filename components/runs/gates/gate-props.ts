import type { RunSummary } from "@/lib/runs/schemas";
import type { AttemptView, StageView } from "@/lib/runs/view";

export interface GateProps {
  run: RunSummary;
  stage: StageView;
  attempt: AttemptView;
}
