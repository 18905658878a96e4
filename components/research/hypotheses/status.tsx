import {
  CircleArrowRight,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleEqual,
  CircleHelp,
  CircleSlash,
  CircleX,
  Clock,
  Contrast,
  PencilLine,
  type LucideIcon,
} from "lucide-react";
import { Badge, TONES, type Tone } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { TaskSummary } from "@/lib/projects/tasks/contracts";
import { isGuess, statusText, type Reading, type StatusCounts as Counts } from "@/lib/tfw/guesses";
import { HYPOTHESIS_STATUSES, type HypothesisStatus } from "@/lib/tfw/types";
import { GUESS_LOOK, GuessBadge } from "./guess";

export const STATUS_LOOKS: Record<HypothesisStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  open: { label: "Open", tone: "neutral", icon: CircleDashed },
  testing: { label: "Testing", tone: "accent", icon: CircleDot },
  confirmed: { label: "Confirmed", tone: "success", icon: CircleCheck },
  partial: { label: "Partial", tone: "warning", icon: Contrast },
  refined: { label: "Refined", tone: "info", icon: PencilLine },
  refuted: { label: "Refuted", tone: "danger", icon: CircleX },
  inconclusive: { label: "Inconclusive", tone: "neutral", icon: CircleEqual },
  superseded: { label: "Superseded", tone: "violet", icon: CircleArrowRight },
  deferred: { label: "Deferred", tone: "neutral", icon: Clock },
  dropped: { label: "Dropped", tone: "neutral", icon: CircleSlash },
  unknown: { label: "Unknown", tone: "warning", icon: CircleHelp },
};

export function StatusBadge({ of: reading }: { of: Reading }) {
  const { label, ...look } = STATUS_LOOKS[reading.status];
  return isGuess(reading) ? (
    <GuessBadge icon={look.icon}>{label}</GuessBadge>
  ) : (
    <Badge {...look}>{label}</Badge>
  );
}

/** Each status that has a count, with its guesses as a figure of their own right after it. */
export const figuresOf = (order: readonly HypothesisStatus[], counts: Counts, guesses: Counts) =>
  order
    .flatMap((status) => [
      { status, sure: true, count: counts[status] ?? 0 },
      { status, sure: false, count: guesses[status] ?? 0 },
    ])
    .filter(({ count }) => count > 0);

/** How many of a task's hypotheses have each status, as icons and figures. */
export function StatusCounts({ task }: { task: Pick<TaskSummary, "hypothesisCounts" | "guessCounts"> }) {
  return (
    <span className="inline-flex items-center gap-2 align-middle text-xs text-muted tabular-nums">
      {figuresOf(HYPOTHESIS_STATUSES, task.hypothesisCounts, task.guessCounts).map(
        ({ count, ...reading }) => {
          const { icon: Icon, tone } = STATUS_LOOKS[reading.status];
          const name = statusText(reading);
          return (
            <span
              key={name}
              title={`${count} ${name}`}
              className={cn(
                "relative inline-flex items-center gap-0.5",
                !reading.sure && [GUESS_LOOK, "rounded px-0.5"],
              )}
            >
              <Icon className={cn("size-3.5 stroke-2", reading.sure && TONES[tone].text)} />
              {count}
              {!reading.sure && <span aria-hidden>?</span>}
              <span className="sr-only"> {name}</span>
            </span>
          );
        },
      )}
    </span>
  );
}
