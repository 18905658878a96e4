import { Eye } from "lucide-react";
import { useAction } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { unblindExperiment } from "@/lib/experiments/contracts";
import { useExperimentInput } from "../use-experiment";

export function RevealDialog({ canVote }: { canVote: boolean }) {
  const input = useExperimentInput();
  const unblind = useAction(unblindExperiment, { inlineError: true });
  return (
    <FormDialog
      trigger={<Button icon={Eye}>Reveal the arms</Button>}
      title="See which arm made which output?"
      description={
        canVote
          ? "You have pairs left to judge, and after this you can no longer vote in this experiment."
          : "After this you cannot vote in this experiment."
      }
      submitLabel="Reveal"
      onSubmit={() => unblind.mutateAsync(input)}
    />
  );
}
