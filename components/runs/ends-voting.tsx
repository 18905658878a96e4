import { Callout } from "@/components/ui/callout";
import type { RunSummary } from "@/lib/runs/schemas";

/** For the dialogs that would take a run out of its experiment, where everyone can see it. */
export const EndsVoting = ({ run }: { run: RunSummary }) =>
  run.purpose === "experiment" && (
    <Callout tone="warning">
      This shows everyone which arm made this output, so it ends all voting in the experiment.
    </Callout>
  );
