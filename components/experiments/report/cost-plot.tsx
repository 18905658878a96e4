import { formatCompact, formatCost } from "@/components/ui/format";
import { Card } from "@/components/ui/page";
import type { Report } from "@/lib/experiments/schemas";
import { formatShare } from "@/lib/experiments/statistics/describe";

/** For each arm, a bar for how well it did beside a bar for what a run cost. Without prices, tokens stand for cost. */
export function CostPlot({ arms }: { arms: Report["arms"] }) {
  const priced = arms.every(({ cost }) => cost);
  const priceOf = ({ cost, tokens }: Report["arms"][number]) => (priced ? cost : tokens) ?? 0;
  const dearest = Math.max(...arms.map(priceOf));
  return (
    <Card className="grid grid-cols-[minmax(0,auto)_1fr_1fr] items-center gap-x-6 gap-y-2.5 p-4">
      <span />
      <span className="text-xs text-muted">Trials won, a tie as half</span>
      <span className="text-xs text-muted">{priced ? "Cost" : "Tokens"} of a run</span>
      {arms.map((arm) => (
        <div key={arm.label} className="contents">
          <span className="font-medium wrap-anywhere">{arm.label}</span>
          <Bar
            share={arm.winShare ?? 0}
            fill="bg-success"
            text={arm.winShare === null ? "–" : formatShare(arm.winShare)}
          />
          <Bar
            share={dearest && priceOf(arm) / dearest}
            fill="bg-faint"
            text={(priced ? formatCost : formatCompact)(priceOf(arm))}
          />
        </div>
      ))}
    </Card>
  );
}

function Bar({ share, fill, text }: { share: number; fill: string; text: string }) {
  return (
    <span className="flex items-center gap-2">
      <span aria-hidden className="h-2.5 grow overflow-hidden rounded-xs bg-hover">
        <span className={`block h-full ${fill}`} style={{ width: `${share * 100}%` }} />
      </span>
      <span className="w-12 text-xs tabular-nums">{text}</span>
    </span>
  );
}
