import { CalendarPlus, PencilLine } from "lucide-react";
import { useState } from "react";
import { useOperation } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { useProject } from "@/components/projects/use-project";
import { useTask } from "@/components/projects/tasks/use-task";
import { Button } from "@/components/ui/button";
import { QueryView } from "@/components/ui/query-view";
import { Skeleton } from "@/components/ui/skeleton";
import { useShortcut } from "@/components/ui/use-shortcut";
import {
  nextIteration,
  unfinishedIteration,
  type NextIteration,
} from "@/lib/research/hypotheses/next-iteration";
import { getProjectConfig } from "@/lib/projects/tasks/contracts";
import { plural } from "@/lib/core/text";
import type { Iteration } from "@/lib/tfw/types";
import { PlanDialog } from "./plan-dialog";
import { RecordIterationDialog } from "./record-iteration-dialog";

function Standing({ next }: { next: NextIteration }) {
  const { number, waiting, finished, minIterations, maxIterations, unsettled, threads } = next;
  const [open, setOpen] = useState(false);
  const task = useTask();
  const unfinished = unfinishedIteration(task);
  // Held here, so that the dialog and its text stay if someone else finishes the iteration meanwhile.
  const [recorded, setRecorded] = useState<Iteration>();
  const canEdit = useCan("editor");
  useShortcut("p", "Plan the next iteration", () => setOpen(true), { enabled: canEdit });
  return (
    <div className="flex flex-wrap items-center justify-between gap-2">
      <p className="flex flex-wrap gap-x-5 text-muted">
        <span className="font-medium text-fg">{plural(finished, "iteration")} finished</span>
        <span>
          {!task.decision && `at least ${minIterations}, `}at most {maxIterations}
        </span>
        {unsettled.length > 0 && (
          <span>{plural(unsettled.length, "hypothesis", "hypotheses")} without an answer</span>
        )}
        {threads.length > 0 && <span>{plural(threads.length, "open thread")}</span>}
      </p>
      {canEdit && (
        <div className="flex flex-wrap gap-2">
          {unfinished && (
            <Button icon={PencilLine} onClick={() => setRecorded(unfinished)}>
              Record iteration {unfinished.number} by hand
            </Button>
          )}
          <Button icon={CalendarPlus} onClick={() => setOpen(true)}>
            {waiting ? `Edit the plan for iteration ${number}` : `Plan iteration ${number}`}
          </Button>
        </div>
      )}
      {recorded && <RecordIterationDialog iteration={recorded} onClose={() => setRecorded(undefined)} />}
      {open && <PlanDialog next={next} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** How far research has come, and the way to plan its next step. */
export function ResearchPlan() {
  const task = useTask();
  const query = useOperation(getProjectConfig, { project: useProject().slug });
  return (
    <QueryView query={query} loading={<Skeleton className="h-8" />}>
      {(config) => <Standing next={nextIteration(task, config)} />}
    </QueryView>
  );
}
