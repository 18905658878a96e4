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
import { HYPOTHESIS_STATUSES, type HypothesisStatus } from "@/lib/tfw/types";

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

export function StatusBadge({ status }: { status: HypothesisStatus }) {
  const { label, ...look } = STATUS_LOOKS[status];
  return <Badge {...look}>{label}</Badge>;
}

/** How many hypotheses have each status, as icons and figures. */
export function StatusCounts({ counts }: { counts: Partial<Record<HypothesisStatus, number>> }) {
  return (
    <span className="inline-flex items-center gap-2 align-middle text-xs text-muted tabular-nums">
      {HYPOTHESIS_STATUSES.filter((status) => counts[status]).map((status) => {
        const { icon: Icon, tone } = STATUS_LOOKS[status];
        return (
          <span
            key={status}
            title={`${counts[status]} ${status}`}
            className="relative inline-flex items-center gap-0.5"
          >
            <Icon className={cn("size-3.5 stroke-2", TONES[tone].text)} />
            {counts[status]}
            <span className="sr-only"> {status}</span>
          </span>
        );
      })}
    </span>
  );
}
