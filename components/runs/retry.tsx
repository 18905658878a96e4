import { RotateCw } from "lucide-react";
import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { retryStage } from "@/lib/runs/contracts";
import { stageTitle } from "@/lib/swarms/stages";
import { ModelPicker } from "./model-picker";
import type { StageProps } from "./pane";

/** Tries a stage or an item again. For a stage with items, it tries those that failed. */
export function Retry({ run, stage, attempt, label = "Retry" }: StageProps & { label?: string }) {
  const target = { run: run.id, stage: stage.id, attempt: stage.attempts.at(-1)?.number };
  const [model, setModel] = useState(attempt?.model ?? run.model);
  const retry = useAction(retryStage);
  const retryOn = useAction(retryStage, { inlineError: true });
  return (
    <>
      <FormDialog
        trigger={<Button variant="ghost">Another model…</Button>}
        title={`Retry ${stage.flow?.each ? "the failed items" : stageTitle(stage.id)} on another model`}
        submitLabel="Retry"
        onSubmit={() => retryOn.mutateAsync({ ...target, model })}
      >
        <ModelPicker project={run.project} value={model} onChange={setModel} />
      </FormDialog>
      <Button
        variant={stage.status === "failed" ? "primary" : undefined}
        icon={RotateCw}
        loading={retry.isPending}
        onClick={() => retry.mutate(target)}
      >
        {label}
      </Button>
    </>
  );
}
