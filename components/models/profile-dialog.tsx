"use client";

import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import type { ModelProfile } from "@/lib/models/call/types";
import { saveModelProfile, type KnownModel } from "@/lib/models/contracts";

interface ProfileDialogProps {
  provider: string;
  model: KnownModel;
  onClose: () => void;
}

export function ProfileDialog({ provider, model: { name, defaults, own }, onClose }: ProfileDialogProps) {
  const [profile, setProfile] = useState(own);
  const save = useAction(saveModelProfile, { inlineError: true });
  const field = (key: keyof ModelProfile, label: string, range: { min: number; step: number | "any" }) => (
    <Field label={label}>
      <Input
        type="number"
        {...range}
        placeholder={defaults[key]?.toString()}
        defaultValue={own[key] ?? ""}
        onChange={({ target }) =>
          setProfile({ ...profile, [key]: target.value ? target.valueAsNumber : null })
        }
      />
    </Field>
  );
  const tokens = { min: 1, step: 1 };
  const price = { min: 0, step: "any" } as const;
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title={`${provider}:${name}`}
      description="An empty field keeps the published figure, if there is one. Prices are US dollars per million tokens."
      submitLabel="Save"
      onSubmit={() => save.mutateAsync({ id: provider, name, ...profile })}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        {field("contextWindow", "Context window, in tokens", tokens)}
        {field("maxOutput", "Longest reply, in tokens", tokens)}
      </div>
      <div className="grid gap-3 sm:grid-cols-3">
        {field("inputPrice", "Input price", price)}
        {field("cachedPrice", "Cached input price", price)}
        {field("outputPrice", "Output price", price)}
      </div>
    </FormDialog>
  );
}
