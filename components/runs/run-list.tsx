"use client";

import { Play, SearchX } from "lucide-react";
import Link from "next/link";
import { usePages } from "@/components/core/hooks";
import { Status, TONES } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCompact, formatCost } from "@/components/ui/format";
import { LoadMore, QueryView } from "@/components/ui/query-view";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { routes } from "@/lib/core/routes";
import { listRuns } from "@/lib/runs/contracts";
import type { RunStatus } from "@/lib/runs/events";
import type { RunSummary } from "@/lib/runs/schemas";
import { stageTitle } from "@/lib/swarms/stages";
import { lookOfRun, lookOfStage, PurposeBadge, runTitle, writersLabel } from "./labels";

interface Filters {
  task?: string;
  status?: RunStatus;
  q?: string;
}

function NoRuns({ status, q }: Filters) {
  if (q?.trim())
    return (
      <EmptyState icon={SearchX} title={`No ${status ?? ""} run has these words`}>
        Search by task, swarm, model or who started it.
      </EmptyState>
    );
  if (status) return <EmptyState icon={SearchX} title={`No run is ${status}`} />;
  return (
    <EmptyState icon={Play} title="No runs yet">
      Run a swarm on a task to watch each agent’s Mindset, context and output as it works.
    </EmptyState>
  );
}

export function RunList({ project, ...filters }: { project: string } & Filters) {
  const query = usePages(listRuns, { project, ...filters });
  return (
    <QueryView query={query} empty={<NoRuns {...filters} />}>
      {(runs) => (
        <>
          <Table label="Runs">
            <thead>
              <tr>
                <Th>Run</Th>
                <Th>Status</Th>
                <Th className="max-md:hidden">Stages</Th>
                <Th className="max-lg:hidden">Written by</Th>
                <Th numeric className="max-md:hidden">
                  Tokens
                </Th>
                <Th numeric className="max-md:hidden">
                  Cost
                </Th>
                <Th numeric className="max-sm:hidden">
                  Started
                </Th>
              </tr>
            </thead>
            <tbody>
              {runs.map((run) => (
                <Row key={run.id} run={run} withTask={!filters.task} />
              ))}
            </tbody>
          </Table>
          <LoadMore query={query} />
        </>
      )}
    </QueryView>
  );
}

function Row({ run, withTask }: { run: RunSummary; withTask: boolean }) {
  const { label, ...look } = lookOfRun(run);
  const { tokens, cost } = run.spend;
  return (
    <Tr>
      <Td className="w-full max-w-0 min-w-44">
        <div className="flex items-center gap-x-2 max-sm:flex-wrap">
          <Link
            href={routes.run(run.project, run.id)}
            prefetch={false}
            className="min-w-0 truncate stretched"
          >
            <span className="font-medium">
              {withTask && `${run.task} · `}
              {runTitle(run)}
            </span>{" "}
            <span className="text-muted max-sm:block max-sm:truncate">
              {withTask ? run.taskTitle : run.focus}
            </span>
          </Link>
          <PurposeBadge purpose={run.purpose} />
        </div>
      </Td>
      <Td>
        <Status {...look}>{label}</Status>
      </Td>
      <Td className="max-md:hidden">
        <div className="flex gap-0.5">
          {run.stages.map(({ id, ...stage }) => {
            const { icon: Icon, tone, label } = lookOfStage(stage);
            return (
              <Icon
                key={id}
                role="img"
                aria-label={`${stageTitle(id)}: ${label}`}
                className={cn("size-3.5", TONES[tone].text)}
              />
            );
          })}
        </div>
      </Td>
      <Td title={writersLabel(run)} className="max-w-56 truncate text-muted max-lg:hidden">
        {writersLabel(run)}
      </Td>
      <Td numeric className="max-md:hidden">
        {tokens ? formatCompact(tokens) : "–"}
      </Td>
      <Td numeric className="max-md:hidden">
        {cost === null ? "–" : formatCost(cost)}
      </Td>
      <Td numeric className="text-muted max-sm:hidden">
        {run.startedBy.name}, <RelativeTime time={run.createdAt} />
      </Td>
    </Tr>
  );
}
