"use client";

import { useCan } from "@/components/accounts/me";
import { useLatestVersion } from "@/components/swarms/swarm-choices";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import type { RunSummary } from "@/lib/runs/schemas";
import type { RunView } from "@/lib/runs/view";
import { ForkDialog } from "./fork-dialog";
import { powersOf } from "@/lib/runs/purposes";

/** Says why an edit to the swarm has not reached this run. */
export function NewerVersion({ run, view }: { run: RunSummary; view: RunView }) {
  const [first] = view.stages;
  const latest = useLatestVersion(run.swarm);
  const canFork = useCan("editor");
  if (!powersOf(run).writesToTask || !run.swarmVersion || latest <= run.swarmVersion || !first) return null;
  const trigger = <Button size="sm">Re-run on version {latest}</Button>;
  return (
    <Callout
      tone="info"
      className="py-1.5"
      action={canFork && <ForkDialog run={run} stage={first} onVersion={latest} trigger={trigger} />}
    >
      {run.swarm} has changed. This run keeps version {run.swarmVersion}, which it started with.
    </Callout>
  );
}
