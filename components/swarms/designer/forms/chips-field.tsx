import { X } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { SuggestInput } from "@/components/ui/input";

interface ChipsFieldProps {
  label: string;
  hint: string;
  placeholder: string;
  values: string[];
  suggestions?: string[];
  /** Words that follow "It". */
  faultOf: (value: string) => string | undefined;
  onType?: (text: string) => void;
  onChange: (values: string[]) => void;
}

/** A short list of names. What is typed joins it on Enter, or on leaving the field. */
export function ChipsField({
  values,
  suggestions = [],
  placeholder,
  faultOf,
  onType,
  onChange,
  ...field
}: ChipsFieldProps) {
  const [typed, setTyped] = useState("");
  const [fault, setFault] = useState<string>();

  function type(text: string) {
    setTyped(text);
    setFault(undefined);
    onType?.(text);
  }

  function add() {
    const value = typed.trim();
    if (!value) return;
    if (faultOf(value)) return setFault(faultOf(value));
    if (!values.includes(value)) onChange([...values, value]);
    type("");
  }

  return (
    <Field {...field} error={fault && `It ${fault}.`}>
      {values.length > 0 && (
        <ul className="flex flex-wrap gap-1.5">
          {values.map((value) => (
            <li key={value} className="flex min-w-0 items-center rounded-md bg-hover pl-2 font-mono text-xs">
              <span className="truncate">{value}</span>
              <Button
                size="sm"
                variant="ghost"
                icon={X}
                aria-label={`Remove ${value}`}
                className="size-6 px-0"
                onClick={() => onChange(values.filter((other) => other !== value))}
              />
            </li>
          ))}
        </ul>
      )}
      <SuggestInput
        suggestions={suggestions.filter((suggestion) => !values.includes(suggestion))}
        placeholder={placeholder}
        value={typed}
        onChange={({ target }) => type(target.value)}
        onBlur={add}
        onKeyDown={({ key }) => key === "Enter" && add()}
      />
    </Field>
  );
}
