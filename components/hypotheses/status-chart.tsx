import { TONES } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatCompact } from "@/components/ui/format";
import { Card } from "@/components/ui/page";
import type { StatusCounts } from "@/lib/hypotheses/contracts";
import type { HypothesisStatus } from "@/lib/tfw/types";
import { STATUS_LOOKS } from "./status";

/** What is settled on the left, what still waits on the right. */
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

const totalOf = (counts: StatusCounts) => Object.values(counts).reduce((sum, count) => sum + count, 0);

interface StatusChartProps {
  iterations: { iteration: number; counts: StatusCounts }[];
  note?: string;
}

export function StatusChart({ iterations, note }: StatusChartProps) {
  if (!iterations.length) return null;
  const most = Math.max(...iterations.map(({ counts }) => totalOf(counts)));
  return (
    <Card
      title="Statuses after each iteration"
      actions={<span className="text-xs text-faint">{note}</span>}
      className="break-inside-avoid"
    >
      <dl className="grid grid-cols-1 items-center gap-x-3 gap-y-1.5 p-3 text-xs sm:grid-cols-[auto_minmax(0,1fr)]">
        {iterations.map(({ iteration, counts }) => (
          <div key={iteration} className="contents">
            <dt className="whitespace-nowrap text-muted">Iteration {iteration}</dt>
            <dd className="flex min-w-min gap-0.5" style={{ width: `${(totalOf(counts) / most) * 100}%` }}>
              {ORDER.map((status) => {
                const { label, tone, icon: Icon } = STATUS_LOOKS[status];
                const count = counts[status];
                return (
                  count && (
                    <span
                      key={status}
                      title={`${label}: ${count}`}
                      style={{ flexGrow: count }}
                      className={cn(
                        "@container relative flex h-7 min-w-8 basis-0 items-center justify-center gap-1 rounded font-medium tabular-nums",
                        TONES[tone].fill,
                        TONES[tone].text,
                      )}
                    >
                      <Icon className="size-3 stroke-2" />
                      {formatCompact(count)} <span className="@max-[6.5rem]:sr-only">{status}</span>
                    </span>
                  )
                );
              })}
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
