"use client";

import { useState, type ReactElement } from "react";
import { useAction, useOperation } from "@/components/api/hooks";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Select } from "@/components/ui/input";
import { forkRun } from "@/lib/runs/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import type { StageView } from "@/lib/runs/view";
import { listSwarms } from "@/lib/swarms/contracts";
import { stageTitle } from "@/lib/swarms/stages";
import { ModelPicker } from "./model-picker";
import { useStart } from "./use-start";

/** Zero unless the project has a swarm of the run's name. */
export function useLatestVersion({ project, swarm }: RunSummary): number {
  return useOperation(listSwarms, { project }).data?.items.find(({ name }) => name === swarm)?.version ?? 0;
}

export function ForkDialog({
  run,
  stage,
  trigger,
  onVersion = 0,
}: {
  run: RunSummary;
  stage: StageView;
  trigger: ReactElement;
  /** By default the run's own. */
  onVersion?: number;
}) {
  const [model, setModel] = useState(run.model);
  const [version, setVersion] = useState(onVersion);
  const { requestId, onSuccess } = useStart();
  const fork = useAction(forkRun, { inlineError: true, onSuccess });
  const swarm = version ? { swarm: run.swarm, swarmVersion: version } : {};
  return (
    <FormDialog
      trigger={trigger}
      title={`Fork from ${stageTitle(stage.id)}`}
      description="This stage and those after it run again, on the same earlier outputs. The task stays as it is unless you adopt the fork."
      submitLabel="Start the fork"
      onSubmit={() => fork.mutateAsync({ run: run.id, stage: stage.id, model, requestId, ...swarm })}
    >
      <ModelPicker project={run.project} value={model} onChange={setModel} />
      <VersionField run={run} value={version} onChange={setVersion} />
    </FormDialog>
  );
}

function VersionField({
  run,
  value,
  onChange,
}: {
  run: RunSummary;
  value: number;
  onChange: (version: number) => void;
}) {
  const latest = useLatestVersion(run);
  if (!latest) return null;
  return (
    <Field label={`Version of ${run.swarm}`}>
      <Select value={value} onChange={(event) => onChange(Number(event.target.value))}>
        <option value={0}>The same as this run</option>
        {Array.from({ length: latest }, (_, index) => latest - index).map((version) => (
          <option key={version} value={version}>
            Version {version}
          </option>
        ))}
      </Select>
    </Field>
  );
}
