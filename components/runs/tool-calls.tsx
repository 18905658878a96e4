"use client";

import { History, Scissors } from "lucide-react";
import { Status } from "@/components/ui/badge";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog } from "@/components/ui/dialog";
import { formatDuration } from "@/components/ui/format";
import { formatNumber, plural } from "@/lib/core/text";
import { workTimeOf, type ToolCallView } from "@/lib/runs/view";
import { lookOf } from "./labels";
import { PaneHeading } from "./pane";

export function ToolCalls({ calls, running }: { calls: ToolCallView[]; running: boolean }) {
  const earlier = calls.filter(({ isEarlier }) => isEarlier).length;
  return (
    <>
      <PaneHeading>Tool calls</PaneHeading>
      {earlier > 0 && (
        <p className="flex gap-2.5 pb-1 text-xs text-muted">
          <History className="shrink-0" />
          Went on from {plural(earlier, "earlier call")}, without paying again.
        </p>
      )}
      <ul aria-label="Tool calls" className="-mx-1.5">
        {calls.map((call, index) => (
          <ToolCall key={index} call={call} running={running} />
        ))}
      </ul>
    </>
  );
}

/** A call's arguments in a few words: the values, without their JSON. A number needs its name: `page 4`. */
function gist(input: string) {
  try {
    return Object.entries(JSON.parse(input) as object)
      .filter(([, value]) => typeof value !== "object")
      .map(([name, value]) => (typeof value === "number" ? `${name} ${value}` : String(value)))
      .join(" · ");
  } catch {
    return input;
  }
}

function sitesIn(results: string) {
  const sites = results.match(/(?<=^Address: https?:\/\/)[^/\s]+/gm);
  return sites ? `${plural(sites.length, "result")}: ${[...new Set(sites)].join(" · ")}` : undefined;
}

/** The source that a call read, or the places that a search found. Their results begin with these. */
function sourcesIn({ tool, output, failed }: ToolCallView) {
  if (!output || failed) return undefined;
  if (tool === "fetch_page" || tool === "read_source") return /^S\d+: .*/.exec(output)?.[0];
  if (tool === "search_web" || tool === "search_papers") return sitesIn(output);
  if (tool !== "search_sources") return undefined;
  return [...new Set(output.match(/(?<=^── )S\d+(?:, page \d+)?/gm))].join(" · ") || "Nothing found";
}

function ToolCall({ call, running }: { call: ToolCallView; running: boolean }) {
  const pending = running ? "running" : "interrupted";
  const { label, ...look } = lookOf(call.failed ? "failed" : call.endedAt ? "done" : pending);
  const sources = sourcesIn(call);
  const row = (
    <button type="button" className="w-full rounded-md p-1.5 text-left hover:bg-hover">
      <span className="flex items-center justify-between gap-2">
        <Status {...look} className="min-w-0 gap-2.5 font-medium">
          <span className="truncate">{call.tool}</span>
        </Status>
        <span className="text-xs text-faint tabular-nums">
          {call.endedAt && !call.failed ? formatDuration(workTimeOf([call], 0)) : label}
        </span>
      </span>
      <span className="block truncate pl-6 text-xs text-faint">{gist(call.input)}</span>
      {sources && <span className="block truncate pl-6 text-xs text-muted">{sources}</span>}
      {call.kept !== undefined && (
        <Status icon={Scissors} tone="warning" className="pl-6 text-xs">
          {call.kept ? "Shortened" : "Dropped"} to fit the window
        </Status>
      )}
    </button>
  );
  return (
    <li>
      <Dialog trigger={row} size="lg" title={call.tool} description={label}>
        <div>
          <PaneHeading>Input</PaneHeading>
          <CodeBlock wrap code={call.input} />
          <PaneHeading>Result</PaneHeading>
          {call.kept !== undefined && (
            <p className="mb-2 text-muted">
              To fit its context window, the model now gets{" "}
              {call.kept ? `only the first ${formatNumber(call.kept)} characters` : "none"} of this.
            </p>
          )}
          {call.output === null ? (
            <p className="text-muted">None has come.</p>
          ) : (
            <CodeBlock wrap code={call.output} />
          )}
        </div>
      </Dialog>
    </li>
  );
}
