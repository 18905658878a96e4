import { useOperation } from "@/components/core/hooks";
import { Callout } from "@/components/ui/callout";
import { Skeleton } from "@/components/ui/skeleton";
import { useDebounced } from "@/components/ui/use-debounced";
import { Warnings } from "@/components/ui/warnings";
import { estimateExperiment } from "@/lib/experiments/contracts";
import type { PlanInput } from "@/lib/experiments/plan";
import { describeEstimate } from "@/lib/experiments/report/wording";
import { gapInPlan } from "./find-gap";

/** A plan's estimate, fetched once typing pauses. `current` is false while it is out of date or refused. */
export function useOutlook(project: string, plan: PlanInput) {
  const text = JSON.stringify(plan);
  const settled = useDebounced(text, 400);
  const asked = JSON.parse(settled) as PlanInput;
  const query = useOperation(
    estimateExperiment,
    { project, ...asked },
    { enabled: !gapInPlan(asked), keepPrevious: true },
  );
  const gap = gapInPlan(plan);
  return { gap, query, current: !gap && settled === text && query.isSuccess && !query.isPlaceholderData };
}

export function Outlook({ outlook: { gap, query } }: { outlook: ReturnType<typeof useOutlook> }) {
  if (gap) return <p className="text-muted">{gap}, to see the cost and what the experiment can detect.</p>;
  if (query.error) return <Callout tone="danger">{query.error.message}</Callout>;
  if (!query.data) return <Skeleton className="h-28" />;
  const { sensitivity, smallestWinRate, warnings } = query.data;
  return (
    <>
      <p>
        {describeEstimate(query.data)} <span className="text-muted">Tool calls and repairs come on top.</span>
      </p>
      <Callout tone={smallestWinRate === null ? "warning" : "info"}>{sensitivity}</Callout>
      <Warnings warnings={warnings} />
    </>
  );
}
