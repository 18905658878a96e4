"use client";

import { useState, type ReactElement } from "react";
import { useAction, useOperation } from "@/components/api/hooks";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { Checkbox } from "@/components/ui/toggles";
import { hasRole } from "@/lib/auth/actor";
import { EVERY, setGateRule, type GateRule } from "@/lib/reviews/contracts";
import { listSwarms } from "@/lib/swarms/contracts";
import { stageTitle } from "@/lib/swarms/stages";
import { usePeople } from "./mention-box";

export function RuleDialog({
  project,
  rule: saved,
  trigger,
}: {
  project: string;
  rule: GateRule;
  trigger: ReactElement;
}) {
  const [rule, setRule] = useState(saved);
  const reviewers = usePeople(project).filter((person) => hasRole(person, "reviewer"));
  const approverIds = rule.approverIds.filter((id) => reviewers.some((person) => person.id === id));
  const save = useAction(setGateRule, { inlineError: true });
  const change = (changes: Partial<GateRule>) => setRule({ ...rule, ...changes });
  return (
    <FormDialog
      trigger={trigger}
      onOpenChange={(open) => open && setRule(saved)}
      title="Who must approve"
      description="The rule holds at once, for waiting gates too. Where several name a gate, the narrowest wins."
      submitLabel="Save the rule"
      onSubmit={() => save.mutateAsync({ project, ...rule, approverIds })}
    >
      <GateFields project={project} rule={rule} onChange={change} />
      <Field label="Approvals needed" className="w-40">
        <Input
          type="number"
          required
          min={1}
          max={20}
          defaultValue={rule.approvals}
          onChange={(event) => change({ approvals: event.target.valueAsNumber })}
        />
      </Field>
      <fieldset className="min-w-0">
        <legend className="mb-1.5 font-medium">
          From{" "}
          <span className="font-normal text-faint">
            {approverIds.length ? "these people" : "anyone who may review"}
          </span>
        </legend>
        <div className="grid max-h-40 gap-1.5 overflow-y-auto rounded-md border p-2 sm:grid-cols-2">
          {reviewers.map(({ id, name }) => (
            <Checkbox
              key={id}
              label={name}
              checked={approverIds.includes(id)}
              onChange={(on) =>
                change({
                  approverIds: on ? [...approverIds, id] : approverIds.filter((other) => other !== id),
                })
              }
            />
          ))}
        </div>
      </fieldset>
      <Checkbox
        label="Whoever started the run may approve"
        checked={rule.starterCounts}
        onChange={(starterCounts) => change({ starterCounts })}
      />
    </FormDialog>
  );
}

function GateFields({
  project,
  rule,
  onChange,
}: {
  project: string;
  rule: GateRule;
  onChange: (changes: Partial<GateRule>) => void;
}) {
  const swarms = useOperation(listSwarms, { project }).data?.items ?? [];
  const stages = swarms
    .filter(({ name }) => rule.swarm === EVERY || name === rule.swarm)
    .flatMap((swarm) => swarm.stages);
  const choices = (ids: string[], chosen: string) => [...new Set([EVERY, ...ids, chosen])];
  return (
    <div className="grid grid-cols-2 gap-3">
      <Field label="Swarm">
        <Select
          value={rule.swarm}
          onChange={(event) => onChange({ swarm: event.target.value, stage: EVERY })}
        >
          {choices(
            swarms.map(({ name }) => name),
            rule.swarm,
          ).map((name) => (
            <option key={name} value={name}>
              {name === EVERY ? "Every swarm" : name}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Stage">
        <Select value={rule.stage} onChange={(event) => onChange({ stage: event.target.value })}>
          {choices(
            stages.map(({ id }) => id),
            rule.stage,
          ).map((id) => (
            <option key={id} value={id}>
              {id === EVERY ? "Every stage" : stageTitle(id)}
            </option>
          ))}
        </Select>
      </Field>
    </div>
  );
}
