import type { AttemptView } from "@/lib/runs/view";

interface Period {
  start: number;
  end: number;
}

/** An attempt that is still running counts up to `now`. */
export const periodOf = ({ startedAt, endedAt }: AttemptView, now: number): Period => ({
  start: Date.parse(startedAt),
  end: endedAt ? Date.parse(endedAt) : now,
});

/** Joins the periods that overlap. */
export function busyPeriods(periods: Period[]): Period[] {
  const busy: Period[] = [];
  for (const { start, end } of periods.toSorted((a, b) => a.start - b.start)) {
    const last = busy.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else busy.push({ start, end });
  }
  return busy;
}

const busyUntil = (busy: Period[], moment: number) =>
  busy.reduce((total, { start, end }) => total + Math.max(0, Math.min(end, moment) - start), 0);

/** The milliseconds in which any of these attempts was at work. */
export const busyTime = (attempts: AttemptView[], now: number) =>
  busyUntil(busyPeriods(attempts.map((attempt) => periodOf(attempt, now))), Infinity);

/** Places a moment from 0 to 1 on an axis that skips the time when nothing ran: a gate may wait for days. */
export function workAxis(periods: Period[]): (moment: number) => number {
  const busy = busyPeriods(periods);
  const total = busyUntil(busy, Infinity);
  return (moment) => (total ? busyUntil(busy, moment) / total : 0);
}
