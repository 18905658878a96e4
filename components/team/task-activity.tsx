"use client";

import { History } from "lucide-react";
import { usePages } from "@/components/core/hooks";
import { useProject } from "@/components/projects/use-project";
import { useTask } from "@/components/projects/tasks/use-task";
import { EmptyState } from "@/components/ui/empty-state";
import { LoadMore, QueryView } from "@/components/ui/query-view";
import { listTaskActivity } from "@/lib/team/contracts";
import { ActivityLine } from "./activity-line";

export function TaskActivity() {
  const feed = usePages(listTaskActivity, { project: useProject().slug, task: useTask().key });
  return (
    <div className="flex flex-col gap-3">
      <QueryView
        query={feed}
        empty={
          <EmptyState icon={History} title="Nothing has happened here yet">
            Runs, decisions at gates, comments and edits of this task will be listed as they happen.
          </EmptyState>
        }
      >
        {(entries) => (
          <ol aria-label="Activity" className="divide-y overflow-hidden rounded-lg border bg-surface">
            {entries.map((entry) => (
              <li key={entry.id} className="relative flex gap-3 px-3 py-2.5 has-[a]:hover:bg-subtle">
                <ActivityLine entry={entry} />
              </li>
            ))}
          </ol>
        )}
      </QueryView>
      <LoadMore query={feed} />
    </div>
  );
}
