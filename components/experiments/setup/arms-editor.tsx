import { Plus, X } from "lucide-react";
import { SwarmChoice } from "@/components/swarms/swarm-choices";
import { DEPTHS, EXECUTIONS } from "@/components/swarms/words";
import { Button, IconButton } from "@/components/ui/button";
import { Choice } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { MAX_ARMS, type Arm } from "@/lib/experiments/plan";
import { ModelChoice } from "./model-choice";
import { ArmVersionChoice } from "./version-choice";

const PLACEMENTS = { "": "As usual", system: "System prompt", message: "Message" };

export function ArmsEditor({ arms, onChange }: { arms: Arm[]; onChange: (arms: Arm[]) => void }) {
  const [model] = arms;
  return (
    <div className="flex flex-col gap-3">
      {arms.map((arm, index) => (
        <div
          key={index}
          role="group"
          aria-label={`Arm ${index + 1}`}
          className="relative grid gap-3 rounded-lg border p-3 sm:grid-cols-2 xl:grid-cols-3"
        >
          <ArmFields
            arm={arm}
            isBaseline={index === arms.length - 1}
            set={(changes) => onChange(arms.with(index, { ...arm, ...changes }))}
          />
          {arms.length > 2 && (
            <IconButton
              icon={X}
              label={`Remove arm ${index + 1}`}
              className="absolute top-2 right-2"
              onClick={() => onChange(arms.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      {model && arms.length < MAX_ARMS && (
        <Button
          icon={Plus}
          className="self-start"
          onClick={() => onChange(arms.toSpliced(-1, 0, { ...model, label: `arm ${arms.length + 1}` }))}
        >
          Add an arm
        </Button>
      )}
    </div>
  );
}

interface ArmFieldsProps {
  arm: Arm;
  isBaseline: boolean;
  set: (changes: Partial<Arm>) => void;
}

function ArmFields({ arm, isBaseline, set }: ArmFieldsProps) {
  return (
    <>
      <Field label={isBaseline ? "Label (the baseline)" : "Label"} className="col-span-full">
        <Input maxLength={80} value={arm.label} onChange={({ target }) => set({ label: target.value })} />
      </Field>
      <SwarmChoice value={arm.swarm} onChange={(swarm) => set({ swarm, swarmVersion: undefined })} />
      <ArmVersionChoice
        label="Version"
        swarm={arm.swarm}
        value={arm.swarmVersion}
        onChange={(swarmVersion) => set({ swarmVersion })}
      />
      <ModelChoice label="Model" value={arm.model} onChange={(model) => set({ model })} />
      <Choice
        label="Execution"
        options={{ multi: EXECUTIONS.multi, single: EXECUTIONS.single }}
        value={arm.execution}
        onChange={(execution) => set({ execution })}
      />
      <Choice
        label="Depth"
        options={{ "": "The swarm's", ...DEPTHS }}
        value={arm.depth ?? ""}
        onChange={(depth) => set({ depth: depth || undefined })}
      />
      <Choice
        label="Mindset placement"
        options={PLACEMENTS}
        value={arm.placement ?? ""}
        onChange={(placement) => set({ placement: placement || undefined })}
      />
    </>
  );
}
