import { currentStatus, currentVerdict, isTested, isUnsettled } from "./current-status";
import { lineOfSuccession } from "./successors";
import type { Hypothesis, HypothesisStatus, Iteration, TaskModel } from "./types";

export const FLAGS = [
  "reversed",
  "circular",
  "hl-disagrees",
  "deferred-twice",
  "never-tested",
  "no-evidence",
  "unreadable",
] as const;
export type Flag = (typeof FLAGS)[number];

export const FLAG_NAMES: Record<Flag, string> = {
  reversed: "Reversed",
  circular: "Circular",
  "hl-disagrees": "HL disagrees",
  "deferred-twice": "Deferred twice",
  "never-tested": "Never tested",
  "no-evidence": "No evidence",
  unreadable: "Unclear wording",
};

type Research = Pick<TaskModel, "iterations">;

export const finishedIterations = ({ iterations }: Research) =>
  iterations.filter(({ state }) => state === "complete");

/** The iteration's verdict that the HL should follow, if it says something else. */
export function verdictAgainstHl({ verdicts }: Hypothesis) {
  const current = currentVerdict(verdicts);
  const inHl = verdicts.find(({ iteration }) => iteration === null);
  if (!current || !inHl || current.status === inHl.status || current.status === "unknown") return undefined;
  return isUnsettled(current.status) && isUnsettled(inHl.status) ? undefined : current;
}

/** What about a hypothesis needs a person's attention. */
export function flagsOf(hypothesis: Hypothesis, task: Research & Pick<TaskModel, "hypotheses">): Flag[] {
  const { verdicts, status } = hypothesis;
  const researched = verdicts.filter(({ iteration }) => iteration !== null).map((verdict) => verdict.status);
  const current = currentVerdict(verdicts);
  const raised: Record<Flag, boolean> = {
    circular: status === "superseded" && !!lineOfSuccession(task.hypotheses, hypothesis.id, hypothesis.id),
    reversed: researched.includes("confirmed") && researched.includes("refuted"),
    "hl-disagrees": verdictAgainstHl(hypothesis) !== undefined,
    "deferred-twice":
      researched.at(-1) === "deferred" && researched.filter((each) => each === "deferred").length > 1,
    "never-tested":
      finishedIterations(task).length > 0 &&
      status !== "unknown" &&
      isUnsettled(status) &&
      !verdicts.some((verdict) => isTested(verdict.status)),
    "no-evidence": current !== undefined && isTested(current.status) && !current.evidence,
    unreadable: verdicts.some((verdict) => verdict.status === "unknown"),
  };
  return FLAGS.filter((flag) => raised[flag]);
}

/** The status that stood after each finished iteration, from the one in which the hypothesis first appears. */
export function timelineOf(
  { verdicts }: Hypothesis,
  task: Research,
): [iteration: number, status: HypothesisStatus][] {
  const researched = verdicts.filter(({ iteration }) => iteration !== null);
  // People update the HL after research, so it cannot say what stood before an iteration's verdict.
  const history = researched.length > 0 ? researched : verdicts;
  return finishedIterations(task)
    .filter(({ number }) => number >= (verdicts[0]?.iteration ?? 0))
    .map(({ number }) => [
      number,
      currentStatus(history.filter(({ iteration }) => (iteration ?? 0) <= number)),
    ]);
}

/** Whether its status moved from one of its verdicts to the next; with an iteration, whether it did so there. */
export function hasChanged({ verdicts }: Hypothesis, iteration?: number) {
  return verdicts.some(
    (verdict, index) =>
      verdict.iteration !== null &&
      (iteration === undefined || verdict.iteration === iteration) &&
      currentStatus(verdicts.slice(0, index + 1)) !== currentStatus(verdicts.slice(0, index)),
  );
}

/** An entry of iterations.yaml that calls itself complete is over, even if its files are elsewhere. */
export const isClosedInPlan = ({ plannedStatus }: Pick<Iteration, "plannedStatus">) =>
  /^(?:complete|done|skip|cancel)/.test(plannedStatus ?? "");
