import { useState } from "react";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Select } from "@/components/ui/input";
import { InputField } from "@/components/ui/input-field";
import type { Cell, Space } from "@/lib/research/space/contracts";
import type { SpaceDraft } from "./use-space-draft";

interface Pick {
  dimension: number;
  alternative: number;
}

export interface EditDialogProps {
  draft: SpaceDraft;
  space: Space;
  onClose: () => void;
}

interface SelectProps {
  space: Space;
  offers: (dimension: number) => boolean;
  onChange: (pick: Pick) => void;
}

function AlternativeSelect({ space, offers, onChange }: SelectProps) {
  return (
    <Select
      required
      defaultValue=""
      onChange={(event) => {
        const [dimension = 0, alternative = 0] = event.target.value.split(".").map(Number);
        onChange({ dimension, alternative });
      }}
    >
      <option value="" disabled>
        Choose an alternative
      </option>
      {space.dimensions.map(
        ({ name, alternatives }, dimension) =>
          offers(dimension) && (
            <optgroup key={dimension} label={name}>
              {alternatives.map((text, alternative) => (
                <option key={alternative} value={`${dimension}.${alternative}`}>
                  {text}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </Select>
  );
}

export function PairDialog({ draft, space, onClose }: EditDialogProps) {
  const [a, setA] = useState<Pick>();
  const [b, setB] = useState<Pick>();
  const [reason, setReason] = useState("");
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title="Add an incompatible pair"
      description="Every combination that holds both alternatives is ruled out."
      submitLabel="Add pair"
      onSubmit={() => a && b && draft.submit({ type: "addPair", a, b, reason }, space)}
    >
      <Field label="This">
        <AlternativeSelect space={space} offers={(dimension) => dimension !== b?.dimension} onChange={setA} />
      </Field>
      <Field label="Rules out">
        <AlternativeSelect space={space} offers={(dimension) => dimension !== a?.dimension} onChange={setB} />
      </Field>
      <InputField label="Why" required value={reason} onChange={setReason} />
    </FormDialog>
  );
}

export function MapDialog({ draft, space, cell, onClose }: EditDialogProps & { cell: Cell }) {
  const [to, setTo] = useState<Pick>();
  const { column, written } = cell;
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title="Map to an alternative"
      description="The alternative’s name is written in front of the author’s words, wherever they stand under this heading."
      submitLabel="Map"
      onSubmit={() => to && draft.submit({ type: "mapCells", column, written, to }, space)}
    >
      <blockquote className="border-l-2 border-line-strong pl-3 wrap-anywhere">
        <div className="text-xs text-muted">{column}</div>
        {written}
      </blockquote>
      <Field label="Stands for" hint="If none fits, first add it to its dimension.">
        <AlternativeSelect
          space={space}
          offers={(dimension) => (cell.dimension ?? dimension) === dimension}
          onChange={setTo}
        />
      </Field>
    </FormDialog>
  );
}
