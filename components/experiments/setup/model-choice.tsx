import { useModelNames } from "@/components/runs/use-model-names";
import type { ChoiceProps } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { SuggestInput } from "@/components/ui/input";

type Props = ChoiceProps<string> & { providersOnly?: boolean };

export function ModelChoice({ value, onChange, providersOnly, ...field }: Props) {
  return (
    <Field {...field} className="grow">
      <SuggestInput
        suggestions={useModelNames({ providersOnly }).names}
        placeholder="provider:model"
        value={value}
        onChange={({ target }) => onChange(target.value.trim())}
      />
    </Field>
  );
}
