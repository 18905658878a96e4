import { Clock, Lightbulb, Package, Play, Workflow } from "lucide-react";
import { usePathname } from "next/navigation";
import { useOperation } from "@/components/core/hooks";
import { taskTabs } from "@/components/projects/tasks/task-tabs";
import { useParam } from "@/components/ui/use-param";
import { routes } from "@/lib/core/routes";
import { getRun } from "@/lib/runs/contracts";
import { listSwarms } from "@/lib/swarms/contracts";
import { getTask } from "@/lib/projects/tasks/contracts";
import { useRecent } from "../use-recent";
import type { Entry } from "./entry";

const RUN_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** The pages inside a project: recent ones, this task's, the swarms', and the run whose id was pasted. */
export function usePlaces(project: string | undefined, typed: string) {
  const here = usePathname();
  const key = useParam("task");
  const slug = project ?? "";
  const { recent } = useRecent();
  const task = useOperation(getTask, { project: slug, task: key }, { enabled: Boolean(project && key) }).data;
  const swarms = useOperation(listSwarms, { project: slug }, { enabled: Boolean(project) }).data?.items ?? [];
  const run = useOperation(getRun, { run: typed }, { enabled: RUN_ID.test(typed) }).data;

  const inside = [
    ...(task ? taskTabs(slug, task) : []).map(({ label, icon, href }) => ({ label, icon, href, hint: key })),
    ...(task?.hypotheses ?? []).map(({ id, statement }) => ({
      label: `${id} ${statement}`,
      icon: Lightbulb,
      href: routes.hypothesis(slug, key, id),
    })),
    ...swarms.flatMap(({ name }) => [
      { label: name, hint: "Design the swarm", icon: Workflow, href: routes.swarm(slug, name) },
      { label: `Export ${name}`, hint: "As a bundle", icon: Package, href: routes.swarmExport(slug, name) },
    ]),
    ...(run
      ? [{ label: "Open the run", hint: typed, icon: Play, href: routes.run(run.project, run.id) }]
      : []),
  ];
  return {
    recent: recent
      .filter(({ href }) => href !== here && href.startsWith(`${routes.project(slug)}/`))
      .slice(0, 5)
      .map((visit): Entry => ({ ...visit, id: `recent ${visit.href}`, icon: Clock })),
    inside: inside.map((place): Entry => ({ ...place, id: place.href })),
  };
}
