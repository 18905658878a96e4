import { Quote } from "lucide-react";
import { failedAmong } from "@/components/research/evidence/checks";
import { CitationBadge } from "@/components/research/evidence/citation-badge";
import { Callout } from "@/components/ui/callout";
import { Warnings } from "@/components/ui/warnings";
import { setUrlParams, useUrlState } from "@/components/ui/use-url-state";
import { formatNumber } from "@/lib/core/text";
import { describeCounts, type EvidenceCounts } from "@/lib/runs/sources/counts";
import { flagMessages } from "../labels";
import { useAttemptChecks } from "../output-markdown";
import type { GateProps } from "./gate-props";

const MOST_LISTED = 50;

const keyOf = ({ stage, attempt }: GateProps) => `${stage.id}:${attempt.number}:`;

/** The line that the gate has led to. The address names its attempt, because in another the line means nothing. */
export function useCitedLine(props: GateProps) {
  const [place, setPlace] = useUrlState("cited", "");
  const line = place.startsWith(keyOf(props)) ? Number(place.slice(keyOf(props).length)) : 0;
  return [line || undefined, () => setPlace(null)] as const;
}

/** A source may have changed since the output came in. Findings stay as counted then, which was item by item. */
const currentCounts = (then: EvidenceCounts | null, now: EvidenceCounts | null) =>
  then && now ? { ...now, findings: then.findings, citedFindings: then.citedFindings } : (now ?? then);

/** How much of an output is cited, and the citations that do not hold. It stands for the flags of kind `quote`. */
export function GateEvidence(props: GateProps) {
  const { run, stage, attempt } = props;
  const checked = useAttemptChecks(props);
  const flags = checked ? [] : attempt.flags.filter(({ kind }) => kind === "quote");
  const failed = failedAmong(checked?.items ?? []);
  const counts = currentCounts(attempt.evidence, checked?.items.length ? checked.counts : null);
  const summary = counts && describeCounts(counts);
  const show = (line: number) =>
    setUrlParams({
      cited: keyOf(props) + line,
      stage: stage.id,
      diff: null,
      pane: null,
      joined: stage.flow?.each ? "1" : null,
    });

  if (!failed.length)
    return (
      <>
        <Warnings warnings={flagMessages(flags)} />
        {summary && (
          <p className="flex items-center gap-1.5 pl-0.5 text-xs text-muted">
            <Quote className="size-3.5 shrink-0" />
            {summary}
          </p>
        )}
      </>
    );
  return (
    <Callout tone="warning" title={summary} className="py-1.5">
      <ul aria-label="Citations that do not hold" className="max-h-24 overflow-y-auto">
        {failed.slice(0, MOST_LISTED).map((citation, index) => (
          <li key={index} className="flex min-h-7 items-center gap-1.5">
            <button type="button" onClick={() => show(citation.line)} className="link shrink-0 text-xs/6">
              Line {citation.line}
            </button>
            {citation.quote && <span className="truncate">“{citation.quote}”</span>}
            <CitationBadge task={run.task} citation={citation} check={citation} />
          </li>
        ))}
        {failed.length > MOST_LISTED && (
          <li>{formatNumber(failed.length - MOST_LISTED)} more are marked in the text.</li>
        )}
      </ul>
    </Callout>
  );
}
