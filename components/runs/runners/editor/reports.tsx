"use client";

import { SquareTerminal } from "lucide-react";
import { usePages } from "@/components/core/hooks";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page";
import { LoadMore, QueryView } from "@/components/ui/query-view";
import { useCrumb } from "@/components/ui/use-crumb";
import { useParam } from "@/components/ui/use-param";
import { listReports } from "@/lib/runs/runners/editor/contracts";
import { routes } from "@/lib/core/routes";
import { ReportCard } from "./report-card";

export function Reports() {
  const project = useParam("project");
  useCrumb("Reports");
  const reports = usePages(listReports, { project, limit: 10 });
  return (
    <Page width="narrow">
      <PageHeader
        title="Reports"
        description="Output from swarms in people's editors that no run has taken yet."
      />
      <QueryView
        query={reports}
        empty={
          <EmptyState
            icon={SquareTerminal}
            title="No report is waiting"
            action={<LinkButton href={routes.runs(project)}>Go to the runs</LinkButton>}
          >
            A swarm exported with “Report to this board” sends each stage's output. What matches no run waits
            here.
          </EmptyState>
        }
      >
        {(items) => items.map((report) => <ReportCard key={report.id} project={project} report={report} />)}
      </QueryView>
      <LoadMore query={reports} />
    </Page>
  );
}
