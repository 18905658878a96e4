import { GATE_NOTES_HEADING, withoutGateNotes } from "@/lib/tfw/markdown/gate-notes";
import type { Stage } from "./schema";
import { skeleton } from "./skeleton";
import { listOf, stageOrder, stageTitle, type ResolvedStage } from "./stages";

export const outcomeLine = (outcome: string) => `OUTCOME: ${outcome}`;

/**
 * The outcome that a reply or a stage's file ends with. Only a last line that names one outcome and nothing else
 * counts: one further up may be quoted or taken back, and "OUTCOME: APPROVE, if…" is no plain answer.
 */
export function outcomeIn({ outcomes = [] }: Pick<Stage, "outcomes">, text: string): string | null {
  if (!outcomes.length) return null;
  const last = withoutGateNotes(text)
    .split(/[\r\n]+/)
    .findLast((line) => skeleton(line) && line.trim() !== GATE_NOTES_HEADING);
  if (!last || last.length > 100 || /^\s*>|[?？]|~~/.test(last)) return null;
  return outcomes.find((outcome) => skeleton(last) === skeleton(outcomeLine(outcome))) ?? null;
}

export interface End {
  isSkipped: boolean;
  outcome: string | null;
}

/**
 * Why a stage does not run, given how those before it have ended. One skipped input among others is no reason, so
 * that branches can join again.
 */
export function whySkipped(
  stage: Pick<Stage, "if" | "each" | "inputs">,
  endOf: (id: string) => End | undefined,
): string | undefined {
  const { if: condition, inputs = [] } = stage;
  const decided = condition && endOf(condition.stage);
  if (condition && decided && decided.outcome !== condition.outcome) {
    const instead = decided.isSkipped ? "that was skipped" : `that ended with ${decided.outcome}`;
    return `It runs only if ${stageTitle(condition.stage)} ends with ${condition.outcome}, and ${instead}.`;
  }
  const list = listOf(stage);
  if (list && endOf(list.stage)?.isSkipped)
    return `${stageTitle(list.stage)}, which would list its items, was skipped.`;
  if (inputs.length && inputs.every((id) => endOf(id)?.isSkipped))
    return "Every stage whose output it gets was skipped.";
}

/** The stages that these files' outcomes rule out, so that their own files are not missing. */
export function skippedGiven(stages: ResolvedStage[], files: Record<string, string>): Set<string> {
  const ends = new Map<string, End>();
  for (const stage of stageOrder(stages)) {
    const file = Object.hasOwn(files, stage.id) ? files[stage.id] : undefined;
    const outcome = file ? outcomeIn(stage, file) : null;
    if (whySkipped(stage, (id) => ends.get(id))) ends.set(stage.id, { isSkipped: true, outcome: null });
    else if (outcome) ends.set(stage.id, { isSkipped: false, outcome });
  }
  return new Set([...ends].flatMap(([id, { isSkipped }]) => (isSkipped ? id : [])));
}
