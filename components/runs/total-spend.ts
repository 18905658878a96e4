import type { RunSummary } from "@/lib/runs/schemas";
import { spendOf, type RunView } from "@/lib/runs/view";

/** The log is sooner than the run's own total, but lacks a cancelled call, which is counted after its last event. */
export function totalSpend({ spend }: RunSummary, { stages }: RunView) {
  const logged = spendOf(stages.flatMap(({ attempts }) => attempts));
  return spend.tokens > logged.tokens ? spend : logged;
}

const COUNTED_WITHIN_MS = 10_000;

/** Whether a worker may have yet to count the calls that a cancel cut off. No event says when it has. */
export const isStillCounting = ({ status, endedAt }: RunSummary, now = Date.now()) =>
  status === "cancelled" && endedAt !== null && Math.abs(now - Date.parse(endedAt)) < COUNTED_WITHIN_MS;
