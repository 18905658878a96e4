"use client";

import { FlaskConical, Plus } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { usePages } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { useProject } from "@/components/projects/use-project";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page";
import { LoadMore, QueryView } from "@/components/ui/query-view";
import { RelativeTime } from "@/components/ui/relative-time";
import { useShortcut } from "@/components/ui/use-shortcut";
import { listExperiments } from "@/lib/experiments/contracts";
import { routes } from "@/lib/core/routes";
import { plural } from "@/lib/core/text";
import { ExperimentBadge } from "./status-badge";

export function ExperimentList() {
  const project = useProject().slug;
  const router = useRouter();
  const canEdit = useCan("editor");
  const experiments = usePages(listExperiments, { project });
  useShortcut("c", "New experiment", () => router.push(routes.newExperiment(project)), { enabled: canEdit });
  return (
    <Page>
      <PageHeader
        title="Experiments"
        description="Test whether a swarm, or a change to one, does better on your own tasks and models."
        actions={
          canEdit && (
            <LinkButton variant="primary" icon={Plus} href={routes.newExperiment(project)}>
              New experiment
            </LinkButton>
          )
        }
      />
      <QueryView
        query={experiments}
        empty={
          <EmptyState icon={FlaskConical} title="Does a swarm beat a single agent?">
            Published evidence is mixed. An experiment runs both on the same task several times, has the
            results judged blind, and says whether the difference is more than chance.
          </EmptyState>
        }
      >
        {(items) => (
          <ul aria-label="Experiments" className="divide-y rounded-lg border bg-surface">
            {items.map(({ id, name, plan, report, status, starterName, createdAt }) => (
              <li key={id} className="relative flex flex-col gap-1 px-4 py-3 wrap-anywhere hover:bg-subtle">
                <div className="flex flex-wrap items-center gap-2">
                  <Link
                    data-row
                    href={routes.experiment(project, id)}
                    prefetch={false}
                    className="font-medium stretched"
                  >
                    {name}
                  </Link>
                  <ExperimentBadge status={status} report={report} />
                  <span className="text-xs text-faint max-sm:w-full sm:ml-auto">
                    {plural(plan.trials, "trial")} · {starterName} · <RelativeTime time={createdAt} />
                  </span>
                </div>
                {report && (
                  <p className="text-muted">
                    {(report.contrasts.find(({ winner }) => winner) ?? report.contrasts[0])?.sentence}
                  </p>
                )}
              </li>
            ))}
          </ul>
        )}
      </QueryView>
      <LoadMore query={experiments} />
    </Page>
  );
}
