"use client";

import { useState, type ReactElement } from "react";
import { useAction } from "@/components/core/hooks";
import { useLatestVersion, VersionChoice } from "@/components/swarms/swarm-choices";
import { FormDialog } from "@/components/ui/form-dialog";
import { forkRun } from "@/lib/runs/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import type { StageView } from "@/lib/runs/view";
import { definitionId } from "@/lib/swarms/instance-id";
import { stageTitle } from "@/lib/swarms/stages";
import { EndsVoting } from "./ends-voting";
import { ModelPicker } from "./model-picker";
import { useOpenRun } from "./use-open-run";

interface ForkDialogProps {
  run: RunSummary;
  stage: StageView;
  trigger: ReactElement;
  /** By default the run's own. */
  onVersion?: number;
}

export function ForkDialog({ run, stage, trigger, onVersion }: ForkDialogProps) {
  const [model, setModel] = useState(run.model);
  const [version, setVersion] = useState(onVersion);
  const latest = useLatestVersion(run.swarm);
  const onSuccess = useOpenRun();
  const fork = useAction(forkRun, { inlineError: true, onSuccess });
  const swarm = version ? { swarm: run.swarm, swarmVersion: version } : {};
  return (
    <FormDialog
      trigger={trigger}
      title={`Fork from ${stageTitle(definitionId(stage.id))}`}
      description={`This stage and those after it run again${stage.item || stage.flow?.each ? ", with all its items" : ""}, on the same earlier outputs. The task stays as it is unless you adopt the fork.`}
      submitLabel="Start the fork"
      onSubmit={() => fork.mutateAsync({ run: run.id, stage: stage.id, model, ...swarm })}
    >
      <EndsVoting run={run} />
      <ModelPicker project={run.project} value={model} onChange={setModel} />
      {latest > 0 && (
        <VersionChoice
          label={`Version of ${run.swarm}`}
          latest={latest}
          none="The same as this run"
          value={version}
          onChange={setVersion}
        />
      )}
    </FormDialog>
  );
}
