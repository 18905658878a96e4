import { flagsOf, type Flag } from "./attention";
import { statusText } from "./guesses";
import type { HypothesisStatus, RestsOn, TaskModel } from "./types";

/** Why a decision should be looked at again. `key` names the event, so that it is told once. */
export type Reason = { key: string; text: string } & (
  { kind: "due" } | { kind: "changed" | "stale"; hypothesis: string }
);

/** A hypothesis that holds once reworded still holds. */
const sideOf = (status: HypothesisStatus) => (status === "refined" ? "confirmed" : status);

/** The verdicts under a decision that no longer stand as they did. */
export function shakenVerdicts({ hypotheses }: Pick<TaskModel, "hypotheses">, restsOn: RestsOn[]): Reason[] {
  const byId = new Map(hypotheses.map((hypothesis) => [hypothesis.id, hypothesis]));
  return restsOn.flatMap(({ id, status, stale }): Reason | [] => {
    const now = byId.get(id);
    if (!now || sideOf(now.status) !== sideOf(status)) {
      const text = `${id} was ${status}, and ${now ? `is now ${statusText(now)}` : "has been removed"}`;
      return { kind: "changed", hypothesis: id, key: `${id} ${status} ${now && sideOf(now.status)}`, text };
    }
    const text = `${id} quotes a passage that has gone from its source`;
    return now.stale && !stale ? { kind: "stale", hypothesis: id, key: `${id} stale`, text } : [];
  });
}

export const dueKey = (day: string) => `due ${day}`;

export function reasonsToRevisit(
  task: Pick<TaskModel, "hypotheses" | "decision"> & { restsOn: RestsOn[] },
  today: string,
): Reason[] {
  const day = task.decision?.revisitOn;
  const due: Reason[] =
    day && day <= today ? [{ kind: "due", key: dueKey(day), text: `Its date, ${day}, has come` }] : [];
  return [...due, ...shakenVerdicts(task, task.restsOn)];
}

const DOUBTS = ["passage-gone", "quote-not-found", "disputed-source"] as const satisfies Flag[];
export type Doubt = (typeof DOUBTS)[number] | "guess";

/** The hypotheses under a RES's answer whose verdicts cannot be taken as they stand. */
export function doubtsUnderAnswer(task: Pick<TaskModel, "key" | "answer" | "hypotheses" | "iterations">) {
  if (!task.answer || task.answer.from === "document") return [];
  return task.hypotheses.flatMap((hypothesis) => {
    if (hypothesis.sure && !hypothesis.verdicts.some(({ citations }) => citations.length)) return [];
    const flags = flagsOf(hypothesis, task);
    const doubt: Doubt | undefined = hypothesis.sure ? DOUBTS.find((one) => flags.includes(one)) : "guess";
    return doubt ? { hypothesis, doubt } : [];
  });
}
