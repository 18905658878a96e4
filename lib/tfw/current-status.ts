import type { Reading } from "./guesses";
import type { HypothesisStatus, Verdict } from "./types";

type Judged = Pick<Verdict, "status" | "iteration">;

/** Whether a status is the outcome of a test, rather than a wait for one. */
export const isTested = (status: HypothesisStatus) =>
  ["confirmed", "partial", "refined", "refuted", "inconclusive"].includes(status);

/** Whether a hypothesis still waits for research. */
export const isUnsettled = (status: HypothesisStatus) =>
  ["open", "testing", "deferred", "unknown"].includes(status);

/** The verdict that stands: the latest iteration's, else the HL's. A deferral displaces no settled verdict of an iteration. */
export function currentVerdict<Entry extends Judged>(verdicts: Entry[]): Entry | undefined {
  const latest = verdicts.at(-1);
  if (latest?.status !== "deferred") return latest;
  const before = verdicts.findLast(({ status }) => status !== "deferred");
  return before && before.iteration !== null && !isUnsettled(before.status) ? before : latest;
}

export const currentStatus = (verdicts: Judged[]) => currentVerdict(verdicts)?.status ?? "open";

/** The current status is sure if the verdict that decides it is, and so is every deferral after that one. */
export function currentReading(verdicts: (Judged & Reading)[]): Reading {
  const researched = verdicts.filter(({ iteration }) => iteration !== null);
  const history = researched.length > 0 ? researched : verdicts;
  const deciding = history.findLast(({ status, sure }) => status !== "deferred" || !sure);
  return { status: currentStatus(verdicts), sure: deciding?.sure ?? true };
}

/** Whether research still owes an answer. A guess is none. */
export const awaitsAnswer = ({ status, sure }: Reading) => !sure || isUnsettled(status);
