"use client";

import Link from "next/link";
import { useOperation } from "@/components/core/hooks";
import { routes } from "@/lib/core/routes";
import { listRuns } from "@/lib/runs/contracts";
import { LookBadge, lookOfRun, runTitle } from "./labels";
import { powersOf } from "@/lib/runs/purposes";

/** A link from a task to its run, while the run is going or has just failed. */
export function ActiveRun({ project, task }: { project: string; task: string }) {
  const runs = useOperation(listRuns, { project, task, limit: 10 }).data?.items;
  const run = runs?.find((one) => powersOf(one).writesToTask || powersOf(one).playsFiles);
  if (!run || run.status === "done" || run.status === "cancelled") return null;
  const look = lookOfRun(run);
  const name = powersOf(run).playsFiles ? "Rehearsal" : runTitle(run);
  return (
    <Link href={routes.run(project, run.id)} prefetch={false} className="flex py-0.5 hover:underline">
      <LookBadge {...look} label={`${name}: ${look.label.toLowerCase()}`} />
    </Link>
  );
}
