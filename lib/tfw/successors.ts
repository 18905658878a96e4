import { currentVerdict } from "./current-status";
import { idsIn } from "./references";
import type { Hypothesis } from "./types";

/** The ids that supersede a hypothesis: those in its verdict's wording, or else after the "by" that opens its evidence. */
function successorsOf({ id, verdicts }: Hypothesis, known: Map<string, Hypothesis>): string[] {
  const verdict = currentVerdict(verdicts);
  if (verdict?.status !== "superseded") return [];
  const others = (text = "") => idsIn(text).filter((other) => other !== id && known.has(other));
  const named = others(verdict.label.split(" — ")[0]);
  const remark = verdict.label.split(" — ")[1] ?? verdict.evidence;
  return named.length ? named : others(/^(?:\p{L}+ )?by [^.;:—]*/iu.exec(remark)?.[0]);
}

/** The ids from one hypothesis to another, each superseded by the next. Undefined if none lead there. */
export function lineOfSuccession(hypotheses: Hypothesis[], from: string, to: string): string[] | undefined {
  const known = new Map(hypotheses.map((hypothesis) => [hypothesis.id, hypothesis]));
  const lines = new Map([[from, [from]]]);
  for (const [id, line] of lines) {
    const hypothesis = known.get(id);
    for (const next of hypothesis ? successorsOf(hypothesis, known) : []) {
      if (next === to) return [...line, to];
      if (!lines.has(next)) lines.set(next, [...line, next]);
    }
  }
  return undefined;
}

/** A circle of succession that a change would close. One that the files held before holds up nothing. */
export function newCircle(before: Hypothesis[], after: Hypothesis[]): string[] | undefined {
  const verdictsBefore = new Map(before.map(({ id, verdicts }) => [id, currentVerdict(verdicts)]));
  return after
    .filter(({ id, status, verdicts }) => {
      const [old, now] = [verdictsBefore.get(id), currentVerdict(verdicts)];
      return status === "superseded" && (old?.label !== now?.label || old?.evidence !== now?.evidence);
    })
    .map(({ id }) => (lineOfSuccession(before, id, id) ? undefined : lineOfSuccession(after, id, id)))
    .find(Boolean);
}
