"use client";

import { FileText, GitFork } from "lucide-react";
import Link from "next/link";
import { useOperation } from "@/components/core/hooks";
import { Markdown } from "@/components/markdown/markdown";
import { DiffView } from "@/components/ui/diff-view";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCompact, formatCost, formatDateTime, formatDuration } from "@/components/ui/format";
import { Select } from "@/components/ui/input";
import { ErrorState, QueryView } from "@/components/ui/query-view";
import { useNow } from "@/components/ui/relative-time";
import { Segmented } from "@/components/ui/toggles";
import { useUrlState } from "@/components/ui/use-url-state";
import { Warnings } from "@/components/ui/warnings";
import { routes } from "@/lib/core/routes";
import { listRuns } from "@/lib/runs/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import { spendOf, workTimeOf, type RunView, type StageView } from "@/lib/runs/view";
import { inWords } from "@/lib/tfw/markdown/write";
import { lookOf, modelLabel, runTitle, writersLabel } from "./labels";
import { Pane, PaneBody, PaneNote } from "./pane";
import { selectStage, useSelectedStage } from "./selected-stage";
import { StageRail } from "./stage-rail";
import { useRunLog } from "./use-run-log";
import { powersOf } from "@/lib/runs/purposes";

const nameOf = (run: RunSummary) =>
  `${runTitle(run)}${powersOf(run).writesToTask ? "" : ` (${run.purpose})`}`;

/** This run beside another of the same task: by default the one it was forked from, or its latest fork. */
export function Compare({ run, view }: { run: RunSummary; view: RunView }) {
  const query = useOperation(listRuns, { project: run.project, task: run.task, limit: 200 });
  const [chosen, choose] = useUrlState("with", run.forkOf ?? "");
  const [layout, setLayout] = useUrlState("as", "sides", { allowed: ["sides", "diff"] });
  const stage = useSelectedStage(view);
  return (
    <QueryView query={query}>
      {({ items }) => {
        const others = items.filter(({ id, kind }) => id !== run.id && kind === run.kind);
        const other =
          others.find(({ id }) => id === chosen) ??
          others.find(({ forkOf }) => forkOf === run.id) ??
          others[0];
        if (!other || !stage)
          return (
            <EmptyState icon={GitFork} title="Nothing to compare with yet">
              Fork this run from any stage, above its output, to try another model or version of the swarm.
            </EmptyState>
          );
        return (
          <>
            <StageRail stages={view.stages} selected={stage.id} onSelect={selectStage} />
            <div className="flex flex-wrap justify-between gap-2">
              <Select
                aria-label="Compare with"
                value={other.id}
                onChange={(event) => choose(event.target.value)}
              >
                {others.map((one) => (
                  <option key={one.id} value={one.id}>
                    {nameOf(one)} · {writersLabel(one)} · {formatDateTime(one.createdAt)}
                  </option>
                ))}
              </Select>
              <Segmented
                label="Layout"
                value={layout}
                onChange={setLayout}
                options={[
                  { value: "sides", label: "Side by side" },
                  { value: "diff", label: "Changes" },
                ]}
              />
            </div>
            <Pair key={other.id} run={run} other={other} stage={stage} asDiff={layout === "diff"} />
          </>
        );
      }}
    </QueryView>
  );
}

/** Only a stage's latest attempt is its output, and only once it is done: an earlier one is a draft that was sent back. */
function finishedAttempt(stage?: StageView) {
  const latest = stage?.attempts.at(-1);
  return latest?.status === "done" ? latest : undefined;
}

const outputOf = (stage?: StageView) => finishedAttempt(stage)?.output ?? "";

function creditOf(run: RunSummary, stage?: StageView): string {
  const attempt = finishedAttempt(stage);
  if (!attempt) return "";
  const writers = inWords(run.stages.find(({ id }) => id === stage?.id)?.writtenBy ?? []);
  if (attempt.reason !== "carried") return writers || modelLabel(attempt.model ?? run.model);
  return writers ? `${writers}, carried over` : "Carried over";
}

function Pair({
  run,
  other,
  stage,
  asDiff,
}: {
  run: RunSummary;
  other: RunSummary;
  stage: StageView;
  asDiff: boolean;
}) {
  const { view, error } = useRunLog(other);
  const theirs = view.stages.find(({ id }) => id === stage.id);
  if (error) return <ErrorState error={error} onRetry={() => location.reload()} />;
  if (asDiff)
    return (
      <PaneBody className="p-0">
        <DiffView
          before={outputOf(theirs)}
          after={outputOf(stage)}
          beforeLabel={`${nameOf(other)} · ${creditOf(other, theirs) || "no output"}`}
          afterLabel={`This run · ${creditOf(run, stage) || "no output"}`}
        />
      </PaneBody>
    );
  return (
    <div className="grid min-h-0 grow grid-cols-1 gap-3 @4xl:grid-cols-2 @4xl:grid-rows-1">
      <Side title={nameOf(other)} run={other} stage={theirs} />
      <Side title="This run" run={run} stage={stage} />
    </div>
  );
}

function Side({ title, run, stage }: { title: string; run: RunSummary; stage?: StageView }) {
  const attempts = stage?.attempts ?? [];
  const { tokens, cost } = spendOf(attempts);
  const now = useNow(1000);
  const attempt = finishedAttempt(stage);
  const isCarried = attempt?.reason === "carried";
  const facts = [
    creditOf(run, stage),
    run.swarmVersion && `v${run.swarmVersion}`,
    !isCarried && formatDuration(workTimeOf(attempts, now)),
    !isCarried && `${formatCompact(tokens)} tokens`,
    cost !== null && formatCost(cost),
  ];
  return (
    <Pane
      icon={FileText}
      title={title}
      detail={facts.filter(Boolean).join(" · ")}
      actions={
        <Link href={routes.run(run.project, run.id, stage?.id)} className="link px-1.5 text-xs">
          Open
        </Link>
      }
    >
      <PaneBody className="overflow-y-auto md:px-5 md:py-4 @max-4xl:max-h-[60vh]">
        {attempt ? (
          <div className="flex flex-col gap-3">
            <Warnings warnings={attempt.flags.map(({ message }) => message)} />
            <Markdown text={attempt.output} />
          </div>
        ) : (
          <PaneNote>
            No output for this stage
            {stage && ` (${lookOf(stage.status, stage.waitingFor).label.toLowerCase()})`}.
          </PaneNote>
        )}
      </PaneBody>
    </Pane>
  );
}
