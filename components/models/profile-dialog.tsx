import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { FormDialog } from "@/components/ui/form-dialog";
import { InputField } from "@/components/ui/input-field";
import type { ModelFigures } from "@/lib/models/call/types";
import { saveModelProfile, type KnownModel } from "@/lib/models/contracts";
import { withOwnFigures } from "@/lib/models/own-figures";

interface ProfileDialogProps {
  provider: string;
  model: KnownModel;
  onClose: () => void;
}

export function ProfileDialog({ provider, model: { name, defaults, own }, onClose }: ProfileDialogProps) {
  const [profile, setProfile] = useState(own);
  const save = useAction(saveModelProfile, { inlineError: true });
  const field = (key: keyof ModelFigures, label: string, range: { min: number; step: number | "any" }) => (
    <InputField
      label={label}
      type="number"
      {...range}
      placeholder={withOwnFigures(defaults, profile)[key]?.toString()}
      defaultValue={own[key] ?? ""}
      onChange={(text) => setProfile({ ...profile, [key]: text ? Number(text) : null })}
    />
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
        {field("inputPrice", "Input price", price)}
        {field("outputPrice", "Output price", price)}
        {field("cachedPrice", "Cached input price", price)}
        {field("cacheWritePrice", "Cache write price", price)}
      </div>
      {defaults.tiers.length > 0 && (
        <p className="text-xs text-faint">
          This model has other prices for long prompts. A price that you enter holds at any length.
        </p>
      )}
    </FormDialog>
  );
}
