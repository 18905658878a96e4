import { useModelNames } from "@/components/runs/use-model-names";
import type { ChoiceProps } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { SuggestInput } from "@/components/ui/input";

export function ModelChoice({ value, onChange, ...field }: ChoiceProps<string>) {
  return (
    <Field {...field} className="grow">
      <SuggestInput
        suggestions={useModelNames().names}
        placeholder="provider:model"
        value={value}
        onChange={({ target }) => onChange(target.value.trim())}
      />
    </Field>
  );
}
