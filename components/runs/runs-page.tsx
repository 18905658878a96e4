"use client";

import { WaitingReports } from "@/components/outside/waiting-reports";
import { Page, PageHeader } from "@/components/ui/page";
import { Segmented } from "@/components/ui/toggles";
import { useUrlState } from "@/components/ui/use-url-state";
import { lookOf } from "./labels";
import { RunButton } from "./run-button";
import { RunList } from "./run-list";

const FILTERS = ["all", "waiting", "running", "failed", "done"] as const;

export function RunsPage({ project }: { project: string }) {
  const [status, setStatus] = useUrlState("status", "all", { allowed: FILTERS });
  const options = FILTERS.map((value) => ({ value, label: value === "all" ? "All" : lookOf(value).label }));
  return (
    <Page>
      <PageHeader title="Runs" actions={<RunButton project={project} />} />
      <Segmented label="Status" value={status} onChange={setStatus} options={options} />
      <WaitingReports project={project} />
      <RunList project={project} status={status === "all" ? undefined : status} />
    </Page>
  );
}
