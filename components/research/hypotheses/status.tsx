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
  TriangleAlert,
  type LucideIcon,
} from "lucide-react";
import { Badge, TONES, type Tone } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { plural } from "@/lib/core/text";
import type { TaskSummary } from "@/lib/projects/tasks/contracts";
import { currentVerdict } from "@/lib/tfw/current-status";
import { hasFailed } from "@/lib/tfw/evidence/results";
import { isGuess, statusText, type Reading, type StatusCounts as Counts } from "@/lib/tfw/guesses";
import {
  HYPOTHESIS_STATUSES,
  type Hypothesis,
  type HypothesisStatus,
  type VerdictCitation,
} from "@/lib/tfw/types";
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

const FAILED = "It rests on a citation that does not hold";

/** `citations` are those that the status rests on. If one has failed, the status loses its colour and says so. */
export function StatusBadge({ of: reading, citations = [] }: { of: Reading; citations?: VerdictCitation[] }) {
  const { label, ...look } = STATUS_LOOKS[reading.status];
  if (isGuess(reading)) return <GuessBadge icon={look.icon}>{label}</GuessBadge>;
  if (!citations.some(({ result }) => hasFailed(result))) return <Badge {...look}>{label}</Badge>;
  return (
    <Badge icon={look.icon} title={FAILED}>
      {label}
      <TriangleAlert role="img" aria-label={FAILED} className="size-3 stroke-[2.25] text-warning" />
    </Badge>
  );
}

/** A hypothesis's status now. */
export const CurrentBadge = ({ of: hypothesis }: { of: Reading & Pick<Hypothesis, "verdicts"> }) => (
  <StatusBadge of={hypothesis} citations={currentVerdict(hypothesis.verdicts)?.citations} />
);

/** Each status that has a count, with its guesses as a figure of their own right after it. */
export const figuresOf = (order: readonly HypothesisStatus[], counts: Counts, guesses: Counts) =>
  order
    .flatMap((status) => [
      { status, sure: true, count: counts[status] ?? 0 },
      { status, sure: false, count: guesses[status] ?? 0 },
    ])
    .filter(({ count }) => count > 0);

/** How many of a task's hypotheses have each status, as icons and figures. A failed citation takes their colours. */
export function StatusCounts({
  task,
}: {
  task: Pick<TaskSummary, "hypothesisCounts" | "guessCounts" | "unfoundedCount">;
}) {
  const unfounded = `${plural(task.unfoundedCount, "verdict rests", "verdicts rest")} on a citation that does not hold`;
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
              <Icon
                className={cn("size-3.5 stroke-2", reading.sure && !task.unfoundedCount && TONES[tone].text)}
              />
              {count}
              {!reading.sure && <span aria-hidden>?</span>}
              <span className="sr-only"> {name}</span>
            </span>
          );
        },
      )}
      {task.unfoundedCount > 0 && (
        <span title={unfounded}>
          <TriangleAlert role="img" aria-label={unfounded} className="size-3.5 stroke-2 text-warning" />
        </span>
      )}
    </span>
  );
}
