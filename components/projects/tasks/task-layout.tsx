"use client";

import type { ReactNode } from "react";
import { useOperation } from "@/components/core/hooks";
import { References } from "@/components/research/hypotheses/references";
import { useProject } from "../use-project";
import { Page } from "@/components/ui/page";
import { PageSkeleton } from "@/components/ui/page-skeleton";
import { QueryView } from "@/components/ui/query-view";
import { LinkTabs } from "@/components/ui/tabs";
import { useParam } from "@/components/ui/use-param";
import { getTask } from "@/lib/projects/tasks/contracts";
import { TaskHeader } from "./task-header";
import { taskTabs } from "./task-tabs";
import { TaskContext } from "./use-task";

export function TaskLayout({ children }: { children: ReactNode }) {
  const { slug } = useProject();
  const query = useOperation(getTask, { project: slug, task: useParam("task") });
  return (
    <QueryView query={query} loading={<PageSkeleton />}>
      {(task) => (
        <TaskContext value={task}>
          <Page>
            <TaskHeader />
            <LinkTabs label="Task" tabs={taskTabs(slug, task)} className="-mt-2 print:hidden" />
            <References task={task}>{children}</References>
          </Page>
        </TaskContext>
      )}
    </QueryView>
  );
}
