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
