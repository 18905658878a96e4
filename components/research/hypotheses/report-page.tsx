"use client";

import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, Printer } from "lucide-react";
import { api, queryKeyOf } from "@/components/core/hooks";
import { Markdown } from "@/components/markdown/markdown";
import { useProject } from "@/components/projects/use-project";
import { Button, LinkButton } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { useCrumb } from "@/components/ui/use-crumb";
import { useUrlState } from "@/components/ui/use-url-state";
import { exportHypotheses } from "@/lib/research/hypotheses/contracts";
import { routes } from "@/lib/core/routes";
import { useHypothesisFilters } from "./use-hypothesis-filters";

export function ReportPage() {
  const { slug } = useProject();
  const { status, flag } = useHypothesisFilters();
  const [task] = useUrlState("task", "");
  const [q] = useUrlState("q", "");
  const ids = useUrlState("ids", "")[0].match(/[^,]+/g) ?? undefined;
  const input = { project: slug, task: task || undefined, q, status, flag, ids, format: "markdown" } as const;
  const query = useQuery({
    queryKey: queryKeyOf(exportHypotheses, input),
    queryFn: async () => (await api.download(exportHypotheses, input)).text(),
    retry: false,
  });
  useCrumb(`${task} Report`.trim());
  return (
    <Page className="max-w-5xl print:max-w-none print:p-0 print:[&_*]:overflow-visible not-print:[&_th]:whitespace-nowrap">
      <div className="flex justify-between print:hidden">
        <LinkButton
          variant="ghost"
          icon={ArrowLeft}
          className="-ml-3"
          href={task ? routes.task(slug, task) : routes.hypotheses(slug)}
        >
          {task || "All hypotheses"}
        </LinkButton>
        <Button variant="primary" icon={Printer} disabled={!query.data} onClick={() => window.print()}>
          Print or save as PDF
        </Button>
      </div>
      <h1 className="sr-only">Report</h1>
      <QueryView query={query}>{(text) => <Markdown text={text} compact eager />}</QueryView>
    </Page>
  );
}
