"use client";

import { useState, type ReactElement } from "react";
import { useAction } from "@/components/core/hooks";
import { useSwarms } from "@/components/swarms/swarm-choices";
import { Choice } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { toggled } from "@/components/ui/toggled";
import { Checkbox } from "@/components/ui/toggles";
import { hasRole } from "@/lib/core/actor";
import { EVERY, setGateRule, type GateRule } from "@/lib/runs/gates/contracts";
import { stageTitle } from "@/lib/swarms/stages";
import { usePeople } from "@/components/team/comments/mention-box";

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
      <GateFields rule={rule} onChange={change} />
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
                  approverIds: toggled(approverIds, id, on),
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

function GateFields({ rule, onChange }: { rule: GateRule; onChange: (changes: Partial<GateRule>) => void }) {
  const swarms = useSwarms();
  const stages = swarms
    .filter(({ name }) => rule.swarm === EVERY || name === rule.swarm)
    .flatMap((swarm) => swarm.stages.map(({ id }) => id));
  const swarmOptions = [EVERY, ...swarms.map(({ name }) => name), rule.swarm].map((name) => [name, name]);
  const stageOptions = [EVERY, ...stages, rule.stage].map((id) => [id, stageTitle(id)]);
  return (
    <div className="grid grid-cols-2 gap-3">
      <Choice
        label="Swarm"
        options={{ ...Object.fromEntries(swarmOptions), [EVERY]: "Every swarm" }}
        value={rule.swarm}
        onChange={(swarm) => onChange({ swarm, stage: EVERY })}
      />
      <Choice
        label="Stage"
        options={{ ...Object.fromEntries(stageOptions), [EVERY]: "Every stage" }}
        value={rule.stage}
        onChange={(stage) => onChange({ stage })}
      />
    </div>
  );
}
