"use client";

import { RadioGroup } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { Field } from "./field";
import { Select } from "./input";

export interface ChoiceProps<Value> extends Omit<ComponentProps<typeof Field>, "children"> {
  value: Value;
  onChange: (value: Value) => void;
}

/** A field that takes one of a few values. `options` has the words for each. */
export function Choice<Value extends string>({
  value,
  onChange,
  options,
  ...field
}: ChoiceProps<Value> & { options: Record<Value, string> }) {
  return (
    <Field {...field}>
      <Select value={value} onChange={({ target }) => onChange(target.value as Value)}>
        {Object.entries<string>(options).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </Select>
    </Field>
  );
}

interface ChoiceCardsProps<Value> {
  label: string;
  value: Value | null;
  onChange: (value: Value) => void;
  options: { value: Value; title: string; detail: ReactNode }[];
  /** Sets the columns. */
  className: string;
}

/** A choice shown as cards, for values that each need a line of their own. */
export function ChoiceCards<Value extends string>({
  label,
  value,
  onChange,
  options,
  className,
}: ChoiceCardsProps<Value>) {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={cn("grid gap-2", className)}
    >
      {options.map(({ value, title, detail }) => (
        <RadioGroup.Item
          key={value}
          value={value}
          className="flex flex-col items-start gap-0.5 rounded-lg border bg-surface px-3 py-2 text-left text-xs text-muted hover:bg-subtle aria-checked:border-fg aria-checked:bg-subtle"
        >
          <span className="text-sm font-medium text-fg">{title}</span>
          {detail}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
