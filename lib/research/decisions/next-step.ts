import { finishedIterations } from "@/lib/tfw/attention";
import { unclearIn } from "@/lib/tfw/guesses";
import { doubtsUnderAnswer } from "@/lib/tfw/revisit";
import type { TaskModel } from "@/lib/tfw/types";

export type Step =
  "gate" | "watch" | "retry" | "revisit" | "share" | "settle" | "source" | "run" | "iterate" | "decide";

interface State {
  /** Of the task's latest run, unless that is over. */
  runStatus?: string;
  hasSources: boolean;
  needsRevisit: boolean;
  /** Closed or archived, so that nothing more is asked of it. */
  isOver: boolean;
  maxIterations: number;
}

/** The one thing that would help a task most now. The minimum of iterations never stands before a decision. */
export function nextStep(task: TaskModel, state: State): Step | undefined {
  const { runStatus } = state;
  if (runStatus === "waiting") return "gate";
  if (runStatus === "running" || runStatus === "queued") return "watch";
  if (task.decision) return state.needsRevisit ? "revisit" : "share";
  const finished = finishedIterations(task);
  if (state.isOver) return task.answer ? "share" : undefined;
  if (runStatus === "failed") return "retry";
  if (!finished.length && !task.answer) return state.hasSources || task.iterations.length ? "run" : "source";
  if (unclearIn(task).length) return "settle";
  const outcome = finished.at(-1)?.recommendation?.outcome;
  const wantsMore = outcome === "more-needed" || doubtsUnderAnswer(task).length > 0;
  return wantsMore && finished.length < state.maxIterations ? "iterate" : "decide";
}
