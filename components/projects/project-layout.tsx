"use client";

import type { ReactNode } from "react";
import { useOperation } from "@/components/core/hooks";
import { MovePrompt } from "./tasks/move-prompt";
import { PageSkeleton } from "@/components/ui/page-skeleton";
import { QueryView } from "@/components/ui/query-view";
import { useParam } from "@/components/ui/use-param";
import { getProject, type ProjectSummary } from "@/lib/projects/contracts";
import { ProjectContext } from "./use-project";

export function ProjectLayout({ initial, children }: { initial?: ProjectSummary; children: ReactNode }) {
  const query = useOperation(
    getProject,
    { project: useParam("project") },
    { initialData: initial, initialDataUpdatedAt: 0 },
  );
  return (
    <QueryView query={query} loading={<PageSkeleton />}>
      {(project) => (
        <ProjectContext value={project}>
          {children}
          <MovePrompt />
        </ProjectContext>
      )}
    </QueryView>
  );
}
