import { TONES } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatCompact } from "@/components/ui/format";
import { Card } from "@/components/ui/page";
import { statusText, type StatusCounts } from "@/lib/tfw/guesses";
import type { HypothesisStatus } from "@/lib/tfw/types";
import { GUESS_LOOK } from "./guess";
import { figuresOf, STATUS_LOOKS } from "./status";

/** Statuses from left to right: settled ones first, waiting ones last. */
const ORDER: HypothesisStatus[] = [
  "confirmed",
  "refined",
  "partial",
  "refuted",
  "inconclusive",
  "superseded",
  "dropped",
  "testing",
  "deferred",
  "open",
  "unknown",
];

const totalOf = (figures: { count: number }[]) => figures.reduce((sum, { count }) => sum + count, 0);

interface StatusChartProps {
  iterations: { iteration: number; counts: StatusCounts; guesses: StatusCounts }[];
  note?: string;
}

export function StatusChart({ iterations, note }: StatusChartProps) {
  if (!iterations.length) return null;
  const rows = iterations.map(({ iteration, counts, guesses }) => ({
    iteration,
    figures: figuresOf(ORDER, counts, guesses),
  }));
  const most = Math.max(...rows.map(({ figures }) => totalOf(figures)));
  return (
    <Card
      title="Statuses after each iteration"
      actions={<span className="text-xs text-faint">{note}</span>}
      className="break-inside-avoid"
    >
      <dl className="grid grid-cols-1 items-center gap-x-3 gap-y-1.5 p-3 text-xs sm:grid-cols-[auto_minmax(0,1fr)]">
        {rows.map(({ iteration, figures }) => (
          <div key={iteration} className="contents">
            <dt className="whitespace-nowrap text-muted">Iteration {iteration}</dt>
            <dd
              className="flex min-w-min gap-0.5 max-sm:min-w-0 max-sm:flex-wrap"
              style={{ width: `${(totalOf(figures) / most) * 100}%` }}
            >
              {figures.map(({ status, sure, count }) => {
                const { tone, icon: Icon } = STATUS_LOOKS[status];
                const name = statusText({ status, sure });
                return (
                  <span
                    key={name}
                    title={`${count} ${name}`}
                    style={{ flexGrow: count }}
                    className={cn(
                      "@container relative flex h-7 min-w-8 basis-0 items-center justify-center gap-1 rounded font-medium tabular-nums",
                      sure ? [TONES[tone].fill, TONES[tone].text] : [GUESS_LOOK, "min-w-10"],
                    )}
                  >
                    <Icon className="size-3 stroke-2" />
                    {formatCompact(count)}
                    {!sure && (
                      <span aria-hidden className="-ml-1 @[10rem]:hidden">
                        ?
                      </span>
                    )}{" "}
                    <span className={sure ? "@max-[6.5rem]:sr-only" : "@max-[10rem]:sr-only"}>{name}</span>
                  </span>
                );
              })}
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
