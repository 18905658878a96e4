import { ChevronRight } from "lucide-react";
import { useOperation } from "@/components/core/hooks";
import { useTask } from "@/components/projects/tasks/use-task";
import { QueryView } from "@/components/ui/query-view";
import { Skeleton } from "@/components/ui/skeleton";
import { getEvidence } from "@/lib/research/evidence/contracts";
import { findingsNamedBy } from "@/lib/tfw/evidence/findings";
import type { Verdict } from "@/lib/tfw/types";
import { RecordId } from "../hypotheses/record-id";
import { LineLink } from "../hypotheses/record-item";
import { References } from "../hypotheses/references";
import { useTaskInput } from "../hypotheses/use-task-input";
import { ChecksTally } from "./checks-tally";
import { CitedMarkdown } from "./cited-markdown";

/** A finding's heading is its title, which is shown above it, unless the heading itself cites. */
const withoutHeading = (text: string) => text.replace(/^#+ [^[\n]*\n+/, "");

/** The findings that a verdict names, each whole and with its citations. Those of the current verdict start open. */
export function VerdictFindings({ hypothesis, verdict }: { hypothesis: string; verdict: Verdict }) {
  const task = useTask();
  const input = useTaskInput();
  const enabled = findingsNamedBy(task, verdict).length > 0;
  const query = useOperation(getEvidence, { ...input, hypothesis }, { enabled });
  if (!enabled) return null;
  return (
    <QueryView query={query} loading={<Skeleton className="h-9 rounded-lg" />}>
      {({ verdicts }) => {
        const { findings = [], current } = verdicts.find((one) => one.iteration === verdict.iteration) ?? {};
        return findings.map(({ id, iteration, title, text, citations, ...place }) => (
          <details key={`${iteration} ${id}`} open={current} className="group/finding rounded-lg border">
            <summary className="flex list-none flex-wrap items-start gap-x-2 gap-y-1 rounded-lg px-2.5 py-2 hover:bg-subtle">
              <ChevronRight className="mt-0.5 text-faint group-open/finding:rotate-90" />
              <RecordId>{id}</RecordId>
              <span className="line-clamp-2 min-w-0 grow basis-40 font-medium wrap-anywhere">{title}</span>
              <span className="mt-0.5">
                <ChecksTally checks={citations} />
              </span>
            </summary>
            <div className="border-t px-3 pt-2 pb-1">
              <References task={task} iteration={iteration}>
                <CitedMarkdown
                  compact
                  task={task.key}
                  text={withoutHeading(text)}
                  checks={citations}
                  file={{ project: input.project, path: place.path }}
                />
              </References>
              <div className="flex justify-end">
                <LineLink {...place} />
              </div>
            </div>
          </details>
        ));
      }}
    </QueryView>
  );
}
