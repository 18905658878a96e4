import { SquareTerminal } from "lucide-react";
import { useOperation } from "@/components/core/hooks";
import { LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { listReports } from "@/lib/runs/runners/editor/contracts";
import { routes } from "@/lib/core/routes";

/** Leads to the reports page, while there is something on it. */
export function WaitingReports({ project }: { project: string }) {
  if (!useOperation(listReports, { project, limit: 1 }).data?.items.length) return null;
  return (
    <Callout
      icon={SquareTerminal}
      action={
        <LinkButton size="sm" href={routes.reports(project)}>
          See the reports
        </LinkButton>
      }
    >
      Output from someone's editor is waiting for a run to take it.
    </Callout>
  );
}
