"use client";

import { useState } from "react";
import { toast } from "sonner";
import { useAction } from "@/components/api/hooks";
import { useTask } from "@/components/tasks/use-task";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Select, Textarea } from "@/components/ui/input";
import { recordVerdict, verdictStatus, type VerdictStatus } from "@/lib/hypotheses/contracts";
import { finishedIterations } from "@/lib/tfw/attention";
import { isTested } from "@/lib/tfw/current-status";
import type { Hypothesis } from "@/lib/tfw/types";
import { sourceName } from "./record-kinds";
import { STATUS_LOOKS } from "./status";
import { useTaskInput } from "./use-task-input";

export function VerdictDialog({ hypothesis, onClose }: { hypothesis: Hypothesis; onClose: () => void }) {
  const { id, statement, verdicts } = hypothesis;
  const input = useTaskInput();
  const places = [
    ...finishedIterations(useTask())
      .map(({ number }) => number)
      .reverse(),
    null,
  ];
  const [iteration, setIteration] = useState(places[0] ?? null);
  const [status, setStatus] = useState<VerdictStatus>(
    verdictStatus.safeParse(hypothesis.status).data ?? "open",
  );
  const [typed, setTyped] = useState<string>();
  const record = useAction(recordVerdict, { inlineError: true });

  const replaced = verdicts.find((verdict) => verdict.iteration === iteration);
  const evidence = typed ?? (replaced?.status === status ? replaced.evidence : "");
  const later = verdicts.findLast(
    (verdict) => verdict.status !== "deferred" && (verdict.iteration ?? 0) > (iteration ?? 0),
  );
  const consequence = [
    replaced && `It replaces “${replaced.label}”, which stays in the ledger.`,
    later && `${sourceName(later.iteration)} has a later verdict, so the current status will not change.`,
  ];
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title={`Record a verdict on ${id}`}
      description={statement}
      submitLabel="Record verdict"
      onSubmit={async () => {
        await record.mutateAsync({ ...input, hypothesis: id, status, evidence, iteration });
        toast.success(`Marked ${id} ${status}`);
      }}
    >
      <div className="grid grid-cols-2 gap-3">
        <Field label="Verdict">
          <Select value={status} onChange={(event) => setStatus(verdictStatus.parse(event.target.value))}>
            {verdictStatus.options.map((option) => (
              <option key={option} value={option}>
                {STATUS_LOOKS[option].label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Write it in">
          <Select
            value={iteration ?? ""}
            onChange={(event) => setIteration(event.target.value ? Number(event.target.value) : null)}
          >
            {places.map((place) => (
              <option key={place} value={place ?? ""}>
                {place === null ? "The HL" : `Iteration ${place}’s RES`}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      <Field label="Evidence" hint={consequence.filter(Boolean).join(" ")}>
        <Textarea
          required={isTested(status)}
          maxLength={4000}
          placeholder="What shows it? Ids such as G2 or D4 become links."
          value={evidence}
          onChange={(event) => setTyped(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}
