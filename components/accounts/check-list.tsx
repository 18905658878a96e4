import { toggled } from "@/components/ui/toggled";
import { Checkbox } from "@/components/ui/toggles";

interface CheckListProps {
  legend: string;
  options: { id: string; label: string; hint?: string }[];
  value: string[];
  onChange: (value: string[]) => void;
}

export const CheckList = ({ legend, options, value, onChange }: CheckListProps) => (
  <fieldset className="grid gap-2 sm:grid-cols-2">
    <legend className="mb-2 font-medium">{legend}</legend>
    {options.map(({ id, ...option }) => (
      <Checkbox
        key={id}
        {...option}
        checked={value.includes(id)}
        onChange={(checked) => onChange(toggled(value, id, checked))}
      />
    ))}
  </fieldset>
);
