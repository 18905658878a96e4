"use client";

import { useState } from "react";
import { toast } from "sonner";
import { useAction } from "@/components/api/hooks";
import { useTask } from "@/components/tasks/use-task";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { supersedeHypothesis } from "@/lib/hypotheses/contracts";
import type { Hypothesis } from "@/lib/tfw/types";
import { StatementField } from "./statement-dialog";
import { useTaskInput } from "./use-task-input";

export function SupersedeDialog({ hypothesis, onClose }: { hypothesis: Hypothesis; onClose: () => void }) {
  const input = useTaskInput();
  const others = useTask().hypotheses.filter(({ id }) => id !== hypothesis.id);
  const [by, setBy] = useState("");
  const [statement, setStatement] = useState(hypothesis.statement);
  const [reason, setReason] = useState("");
  const supersede = useAction(supersedeHypothesis, { inlineError: true });
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title={`Supersede ${hypothesis.id}`}
      description="It keeps its history, and points to the hypothesis that takes its place."
      submitLabel="Supersede"
      onSubmit={async () => {
        const { id } = await supersede.mutateAsync({
          ...input,
          hypothesis: hypothesis.id,
          reason,
          ...(by ? { by } : { statement }),
        });
        toast.success(`${id} supersedes ${hypothesis.id}`);
      }}
    >
      <Field label="By">
        <Select value={by} onChange={(event) => setBy(event.target.value)}>
          <option value="">A new hypothesis</option>
          {others.map((other) => (
            <option key={other.id} value={other.id}>
              {other.id}: {other.statement.slice(0, 80)}
            </option>
          ))}
        </Select>
      </Field>
      {!by && <StatementField value={statement} onChange={setStatement} />}
      <Field label="Reason" aside="Optional">
        <Input maxLength={2000} value={reason} onChange={(event) => setReason(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
