import { ChevronRight, Trash2 } from "lucide-react";
import Link from "next/link";
import { useOperation } from "@/components/core/hooks";
import { StatusCounts } from "@/components/research/hypotheses/status";
import { useCan } from "@/components/accounts/me";
import { RehearseButton } from "@/components/runs/rehearse-button";
import { Badge } from "@/components/ui/badge";
import { IconButton, LinkButton } from "@/components/ui/button";
import type { ProjectSummary } from "@/lib/projects/contracts";
import { routes } from "@/lib/core/routes";
import { listTasks } from "@/lib/projects/tasks/contracts";
import { plural } from "@/lib/core/text";
import { DeleteProject } from "./delete-project";

const STAGES = [
  ["Briefing", "Strategist"],
  ["Gather", "Explorer"],
  ["Extract", "Analyst"],
  ["Challenge", "Critic"],
  ["Synthesis", "Synthesist"],
];

/** The first thing that a new user sees: what a swarm is, and one click to watch one. */
export function ExampleCard({ project }: { project: ProjectSummary }) {
  const { slug, name } = project;
  const task = useOperation(listTasks, { project: slug }).data?.items.findLast((each) => each.iterationCount);
  const canRehearse = useCan("editor");
  const isOwner = useCan("owner");
  return (
    <section
      aria-label="Example project"
      className="flex flex-col gap-4 rounded-xl border bg-subtle p-4 md:p-5"
    >
      <div>
        <div className="flex min-h-7 items-center gap-2">
          <h2 className="text-base font-semibold">
            <Link href={routes.project(slug)} className="hover:underline">
              {name}
            </Link>
          </h2>
          <Badge tone="accent">Example</Badge>
          {isOwner && (
            <DeleteProject
              project={project}
              trigger={<IconButton icon={Trash2} label="Delete the example" className="ml-auto" />}
            />
          )}
        </div>
        <p className="mt-1 text-pretty text-muted">
          A swarm researches a question in stages, each with its own Mindset, and waits for a person at every
          gate.
          {canRehearse &&
            " A rehearsal replays this finished research through the real engine, so it needs no model and changes nothing."}
        </p>
      </div>
      <ol aria-label="The stages of a research swarm" className="flex items-center gap-1.5 max-sm:hidden">
        {STAGES.map(([stage, mindset], index) => (
          <li key={stage} className="flex grow items-center gap-1.5">
            {index > 0 && <ChevronRight className="size-3.5 text-faint" />}
            <div className="grow rounded-lg border bg-surface px-3 py-2">
              <p className="font-medium">{stage}</p>
              <p className="text-xs text-muted">{mindset}</p>
            </div>
          </li>
        ))}
      </ol>
      <div className="flex min-h-8 flex-wrap items-center gap-2">
        {task && (
          <>
            <RehearseButton project={slug} task={task.key} />
            <LinkButton href={routes.task(slug, task.key)}>See what it found</LinkButton>
            <span className="flex items-center gap-3 text-xs text-muted sm:ml-auto">
              {plural(task.iterationCount, "iteration")}
              <StatusCounts task={task} />
            </span>
          </>
        )}
      </div>
    </section>
  );
}
