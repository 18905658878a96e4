"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogCancel } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import type { Cell, Space } from "@/lib/space/contracts";
import type { SpaceDraft } from "./use-space-draft";

interface Pick {
  dimension: number;
  alternative: number;
}

export interface EditDialogProps {
  draft: SpaceDraft;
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

export function Submit({ draft, children }: { draft: SpaceDraft; children: string }) {
  return (
    <>
      <DialogCancel />
      <Button type="submit" variant="primary" loading={draft.busy}>
        {children}
      </Button>
    </>
  );
}

export function PairDialog({ draft, onClose }: EditDialogProps) {
  const [a, setA] = useState<Pick>();
  const [b, setB] = useState<Pick>();
  const [reason, setReason] = useState("");
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Add an incompatible pair"
      description="Every combination that holds both alternatives is ruled out."
      onSubmit={async () => a && b && (await draft.apply({ type: "addPair", a, b, reason })) && onClose()}
      footer={<Submit draft={draft}>Add pair</Submit>}
    >
      <Field label="This">
        <AlternativeSelect
          space={draft.space}
          offers={(dimension) => dimension !== b?.dimension}
          onChange={setA}
        />
      </Field>
      <Field label="Rules out">
        <AlternativeSelect
          space={draft.space}
          offers={(dimension) => dimension !== a?.dimension}
          onChange={setB}
        />
      </Field>
      <Field label="Why">
        <Input required value={reason} onChange={(event) => setReason(event.target.value)} />
      </Field>
    </Dialog>
  );
}

export function MapDialog({ draft, cell, onClose }: EditDialogProps & { cell: Cell }) {
  const [to, setTo] = useState<Pick>();
  const { column, written } = cell;
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Map to an alternative"
      description="The alternative’s name is written in front of the author’s words, wherever they stand under this heading."
      onSubmit={async () => to && (await draft.apply({ type: "mapCells", column, written, to })) && onClose()}
      footer={<Submit draft={draft}>Map</Submit>}
    >
      <blockquote className="border-l-2 border-line-strong pl-3 wrap-anywhere">
        <div className="text-xs text-muted">{column}</div>
        {written}
      </blockquote>
      <Field label="Stands for" hint="If none fits, first add it to its dimension.">
        <AlternativeSelect
          space={draft.space}
          offers={(dimension) => (cell.dimension ?? dimension) === dimension}
          onChange={setTo}
        />
      </Field>
    </Dialog>
  );
}
