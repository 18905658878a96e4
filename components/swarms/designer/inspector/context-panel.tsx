import { ChevronRight, EyeOff, FileX } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { useOperation } from "@/components/core/hooks";
import { OriginLink } from "@/components/runs/origin-link";
import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { QueryView } from "@/components/ui/query-view";
import { useDebounced } from "@/components/ui/use-debounced";
import { estimateTokens } from "@/lib/swarms/compose/measure";
import type { ContextItem } from "@/lib/swarms/compose/types";
import { previewStage } from "@/lib/swarms/contracts";
import { formatNumber } from "@/lib/core/text";
import { useDesign } from "../design-context";
import { SampleTaskField, useSampleTask } from "./sample-task";
import { sampleOf, SampleWorkFields } from "./sample-work";

export function ContextPanel() {
  const { project, swarm, stage, faults, sample } = useDesign();
  const { task, phase, isPending } = useSampleTask();
  const finished = faults.length === 0;
  const request = useDebounced(
    useMemo(
      () => ({ finished, source: JSON.stringify(swarm), stage: stage.id, sample: sampleOf(sample) }),
      [finished, swarm, stage.id, sample],
    ),
    300,
  );
  const preview = useOperation(
    previewStage,
    { project, task, phase, source: request.source, stage: request.stage, sample: request.sample },
    { keepPrevious: true, enabled: request.finished && !isPending, gcTime: 0 },
  );
  return (
    <>
      <SampleTaskField />
      <SampleWorkFields />
      {finished ? (
        <QueryView query={preview}>
          {({ items, message, tokens }) => (
            <>
              <p className="text-muted">
                Its first request is about {formatNumber(tokens)} tokens, prompt included. The task’s latest
                stage files stand in for its inputs.
              </p>
              <ul aria-label="Context" className="divide-y rounded-lg border">
                {items.map((item, index) => (
                  <li key={`${index} ${item.source}`}>
                    <Item item={item} />
                    {item.path && <OriginLink path={item.path} className="-mt-2 mb-1 ml-9" />}
                  </li>
                ))}
              </ul>
              <div className="rounded-lg border">
                <Expandable text={message}>The exact task message</Expandable>
              </div>
            </>
          )}
        </QueryView>
      ) : (
        <Callout>The context appears once the fields under Problems are filled in.</Callout>
      )}
    </>
  );
}

function Item({ item: { source, status, text, reason } }: { item: ContextItem }) {
  if (status === "included") return <Expandable text={text}>{source}</Expandable>;
  return (
    <div className="flex gap-2 px-3 py-2">
      {status === "missing" ? (
        <FileX className="mt-0.5 text-warning" />
      ) : (
        <EyeOff className="mt-0.5 text-faint" />
      )}
      <p className="min-w-0 wrap-anywhere text-muted">
        {source}
        <span className="block text-xs text-faint">
          {status === "missing" ? "Missing" : "Withheld"}. {reason}
        </span>
      </p>
    </div>
  );
}

function Expandable({ text, children }: { text: string; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="group" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="flex list-none gap-2 px-3 py-2 -outline-offset-2 hover:bg-subtle">
        <ChevronRight className="mt-0.5 text-faint group-open:rotate-90" />
        <span className="min-w-0 grow wrap-anywhere">{children}</span>
        <span className="text-xs leading-5 whitespace-nowrap text-faint tabular-nums">
          {formatNumber(estimateTokens(text))} tokens
        </span>
      </summary>
      {open && (
        <div className="px-3 pb-3">
          <CodeBlock wrap code={text} className="max-h-96" />
        </div>
      )}
    </details>
  );
}
