"use client";

import { useState } from "react";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea } from "@/components/ui/input";

interface Props {
  title: string;
  description?: string;
  submitLabel: string;
  initial?: string;
  onSubmit: (statement: string) => Promise<unknown>;
  onClose: () => void;
}

export const StatementField = ({ value, onChange }: { value: string; onChange: (value: string) => void }) => (
  <Field label="Statement" hint="A claim that research could confirm or refute.">
    <Textarea required maxLength={2000} value={value} onChange={({ target }) => onChange(target.value)} />
  </Field>
);

export function StatementDialog({ initial = "", onSubmit, onClose, ...props }: Props) {
  const [statement, setStatement] = useState(initial);
  return (
    <FormDialog open onOpenChange={onClose} onSubmit={() => onSubmit(statement)} {...props}>
      <StatementField value={statement} onChange={setStatement} />
    </FormDialog>
  );
}
