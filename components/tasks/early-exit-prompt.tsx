"use client";

import { useMutationState } from "@tanstack/react-query";
import { useState } from "react";
import { useProject } from "@/components/projects/use-project";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea } from "@/components/ui/input";
import { movesIn, needsReason, useMoveTask, type Move } from "./use-task-actions";

/** Asks for the reason when a move, made anywhere in the project, would end research too early. */
export function EarlyExitPrompt() {
  const move = useMoveTask();
  const [answeredAt, setAnsweredAt] = useState(Date.now);
  const [reason, setReason] = useState("");
  const refused = useMutationState({
    filters: { mutationKey: movesIn(useProject().slug), status: "error" },
  }).findLast(({ error, submittedAt }) => submittedAt > answeredAt && needsReason(error));
  if (!refused) return null;
  return (
    <FormDialog
      open
      onOpenChange={() => setAnsweredAt(refused.submittedAt)}
      title="Leave research early?"
      description={refused.error?.message}
      submitLabel="Leave research"
      onSubmit={() => {
        move({ ...(refused.variables as Move), reason });
        setReason("");
      }}
    >
      <Field label="Reason" hint="It is kept in the task’s iterations.yaml.">
        <Textarea
          required
          maxLength={2000}
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}
