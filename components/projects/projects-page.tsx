"use client";

import { FolderUp, LayoutGrid, Lock, Plus } from "lucide-react";
import Link from "next/link";
import { useOperation } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { FirstQuestion } from "@/components/research/ask/first-question";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { useShortcut } from "@/components/ui/use-shortcut";
import { useUrlState } from "@/components/ui/use-url-state";
import { listProjects, type ProjectSummary } from "@/lib/projects/contracts";
import { routes } from "@/lib/core/routes";
import { plural } from "@/lib/core/text";
import { ExampleCard } from "./example-card";
import { NewProject } from "./new-project";
import { ProjectMark } from "./project-mark";

export function ProjectsPage() {
  const query = useOperation(listProjects, {});
  const canEdit = useCan("editor");
  const [creating, setCreating] = useUrlState("new", "");
  const create = () => setCreating("project");
  useShortcut("c", "New project", create, { enabled: canEdit });
  return (
    <Page className="max-w-4xl">
      <PageHeader
        title="Projects"
        actions={
          canEdit && (
            <>
              <LinkButton icon={FolderUp} href={routes.import()}>
                Import
              </LinkButton>
              <Button icon={Plus} onClick={create}>
                New project
              </Button>
            </>
          )
        }
      />
      <QueryView query={query}>
        {({ items }) => {
          const own = items.filter(({ isExample }) => !isExample);
          const examples = items.filter(({ isExample }) => isExample);
          return (
            <>
              {own.length > 0 ? <ProjectList projects={own} /> : canEdit && <FirstQuestion />}
              {examples.map((example) => (
                <ExampleCard key={example.id} project={example} />
              ))}
              {!own.length && !canEdit && (
                <EmptyState
                  icon={LayoutGrid}
                  title="No projects yet"
                  className="rounded-xl border border-dashed py-10"
                >
                  Projects appear here when an editor creates one or an owner gives you access.
                </EmptyState>
              )}
            </>
          );
        }}
      </QueryView>
      {canEdit && <NewProject open={creating === "project"} onClose={() => setCreating(null)} />}
    </Page>
  );
}

function ProjectList({ projects }: { projects: ProjectSummary[] }) {
  return (
    <ul className="divide-y overflow-hidden rounded-xl border">
      {projects.map(({ id, slug, name, restricted, taskCount }) => (
        <li key={id} className="relative flex h-13 items-center gap-3 px-4 hover:bg-subtle">
          <ProjectMark name={name} className="size-7 rounded-md text-xs" />
          <Link
            data-row
            href={routes.project(slug)}
            prefetch={false}
            className="stretched truncate font-medium"
          >
            {name}
          </Link>
          {restricted && <Badge icon={Lock}>Restricted</Badge>}
          <span className="ml-auto whitespace-nowrap text-muted tabular-nums">
            {plural(taskCount, "task")}
          </span>
        </li>
      ))}
    </ul>
  );
}
