"use client";

import type { ComponentProps } from "react";
import { Field } from "./field";
import { Input, Textarea } from "./input";

type Props<Tag extends "input" | "textarea"> = Omit<ComponentProps<Tag>, "onChange"> &
  Pick<ComponentProps<typeof Field>, "label" | "hint" | "error" | "aside"> & {
    onChange?: (text: string) => void;
  };

/** A labelled input. The other props, `className` too, go to the input itself. */
export const InputField = ({ label, hint, error, aside, onChange, ...input }: Props<"input">) => (
  <Field {...{ label, hint, error, aside }}>
    <Input {...input} onChange={({ target }) => onChange?.(target.value)} />
  </Field>
);

export const TextareaField = ({ label, hint, error, aside, onChange, ...textarea }: Props<"textarea">) => (
  <Field {...{ label, hint, error, aside }}>
    <Textarea {...textarea} onChange={({ target }) => onChange?.(target.value)} />
  </Field>
);
