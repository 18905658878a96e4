import { cn } from "@/components/ui/cn";
import { describeWinRate } from "@/lib/experiments/report/wording";
import type { Report } from "@/lib/experiments/schemas";

type Contrast = Report["contrasts"][number];

const percent = (share: number) => `${share * 100}%`;

export function TallyBar({ contrast: { first, second, wins, losses, ties, unit } }: { contrast: Contrast }) {
  const parts = [
    { label: `${first} won`, count: wins, fill: "bg-accent" },
    { label: "Tied", count: ties, fill: "bg-line-strong" },
    { label: `${second} won`, count: losses, fill: "bg-brand" },
  ];
  return (
    <figure className="flex min-w-0 flex-col gap-2">
      <figcaption className="text-xs text-muted">Outcome of each {unit}</figcaption>
      <div aria-hidden className="flex h-5 gap-0.5 overflow-hidden rounded bg-subtle">
        {parts.map(
          ({ label, count, fill }) =>
            count > 0 && <div key={label} className={fill} style={{ flexGrow: count }} />,
        )}
      </div>
      <ul className="flex flex-wrap gap-x-4 text-xs">
        {parts.map(({ label, count, fill }) => (
          <li key={label} className="flex items-center gap-1.5 wrap-anywhere">
            <span className={cn("size-2 shrink-0 rounded-xs", fill)} />
            {label} <b className="tabular-nums">{count}</b>
          </li>
        ))}
      </ul>
    </figure>
  );
}

export function WinRatePlot({ contrast }: { contrast: Contrast }) {
  const { first, winRate, interval } = contrast;
  return (
    <figure className="flex min-w-0 flex-col gap-2">
      <figcaption className="text-xs wrap-anywhere text-muted">
        Win rate of {first}: <b className="text-fg">{describeWinRate(contrast)}</b>
      </figcaption>
      <div aria-hidden className="relative mx-1.5 h-5">
        <div className="absolute inset-x-0 top-1/2 border-t border-line-strong" />
        <div
          className="absolute top-1.5 h-2 rounded-full bg-accent/30"
          style={{ left: percent(interval.low), width: percent(interval.high - interval.low) }}
        />
        <div className="absolute inset-y-0 left-1/2 border-l border-dashed border-faint" />
        {winRate !== null && (
          <div
            className="absolute top-1 size-3 -translate-x-1/2 rounded-full bg-accent"
            style={{ left: percent(winRate) }}
          />
        )}
      </div>
      <div aria-hidden className="grid grid-cols-3 text-xs text-faint">
        <span>0%</span>
        <span className="text-center">No difference</span>
        <span className="text-right">100%</span>
      </div>
    </figure>
  );
}
