"use client";

import { ChevronRight } from "lucide-react";
import { Status } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatCompact, formatDuration } from "@/components/ui/format";
import { useNow } from "@/components/ui/relative-time";
import { spendOf, workTimeOf, type StageView } from "@/lib/runs/view";
import { stageTitle } from "@/lib/swarms/stages";
import { lookOf, REASONS } from "./labels";

interface StageRailProps {
  stages: StageView[];
  selected: string;
  onSelect?: (stage: string) => void;
  /** By default the clock's. */
  now?: number;
}

/** Keeps a card in the middle of a rail that is too narrow for all of them. */
function centre(card: HTMLElement | null) {
  const rail = card?.closest("nav");
  if (!card || !rail) return;
  const observer = new ResizeObserver(() => {
    rail.scrollLeft = card.offsetLeft - (rail.clientWidth - card.offsetWidth) / 2;
  });
  observer.observe(rail);
  return () => observer.disconnect();
}

export function StageRail({ stages, selected, onSelect, now }: StageRailProps) {
  const clock = useNow(1000);
  return (
    <nav aria-label="Stages" className="relative shrink-0 overflow-x-auto">
      <ol className="flex">
        {stages.map((stage, index) => (
          <li key={stage.id} className="flex min-w-52 @4xl:min-w-46 flex-1 items-center">
            {index > 0 && <Joint follows={stage.after.includes(stages[index - 1]?.id ?? "")} />}
            <button
              type="button"
              ref={stage.id === selected ? centre : undefined}
              aria-current={stage.id === selected ? "step" : undefined}
              disabled={!onSelect}
              onClick={() => onSelect?.(stage.id)}
              className={cn(
                "flex min-w-0 grow flex-col gap-1 rounded-lg border px-2.5 py-2 text-left -outline-offset-2",
                stage.id === selected
                  ? "border-brand bg-surface ring-1 ring-brand ring-inset"
                  : "bg-subtle enabled:hover:bg-hover",
              )}
            >
              <StageCard stage={stage} now={now ?? clock} />
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}

/** An arrow where a stage waits for the one before it, and two bars where they may run at once. */
const Joint = ({ follows }: { follows: boolean }) => (
  <span aria-hidden className="grid w-4 shrink-0 place-items-center text-faint">
    {follows ? <ChevronRight className="size-3.5" /> : <span className="h-3 w-1 border-x border-faint" />}
  </span>
);

function StageCard({ stage, now }: { stage: StageView; now: number }) {
  const { label, ...look } = lookOf(stage.status, stage.waitingFor);
  const { tokens } = spendOf(stage.attempts);
  const carried = stage.attempts[0]?.reason === "carried";
  const time = carried ? 0 : workTimeOf(stage.attempts, now);
  return (
    <>
      <span
        title={`${stageTitle(stage.id)}: ${stage.mindset}`}
        className="flex items-baseline justify-between gap-2"
      >
        <span className="truncate font-semibold">{stageTitle(stage.id)}</span>{" "}
        <span className="shrink-100 truncate text-xs text-muted">{stage.mindset}</span>
      </span>{" "}
      <span className="flex items-center justify-between gap-2 text-xs">
        <Status {...look} className="shrink-0">
          {carried ? REASONS.carried : label}
        </Status>{" "}
        {/* A figure that does not fit wraps out of sight, whole. */}
        <span className="flex h-4 flex-wrap justify-end gap-x-2 overflow-hidden text-2xs leading-4 whitespace-nowrap text-faint tabular-nums">
          {time > 0 && <span>{formatDuration(time)}</span>}{" "}
          {tokens > 0 && <span>{formatCompact(tokens)} tok</span>}
        </span>
      </span>
    </>
  );
}
