import { Callout } from "@/components/ui/callout";
import type { RunSummary } from "@/lib/runs/schemas";
import { powersOf } from "@/lib/runs/purposes";

/** For the dialogs that would take a run out of its experiment, where everyone can see it. */
export const EndsVoting = ({ run }: { run: RunSummary }) =>
  powersOf(run).isBlind && (
    <Callout tone="warning">
      This shows everyone which arm made this output, so it ends all voting in the experiment.
    </Callout>
  );
