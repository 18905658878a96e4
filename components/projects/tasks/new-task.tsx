"use client";

import { useRouter } from "next/navigation";
import type { ChangeEvent } from "react";
import { useAction, useOperation } from "@/components/core/hooks";
import { useFormDraft } from "@/components/core/drafts/use-form-draft";
import { useMe } from "@/components/accounts/me";
import { useProject } from "../use-project";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogCancel } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select, Textarea } from "@/components/ui/input";
import { routes } from "@/lib/core/routes";
import { createTask, getTaskLayout } from "@/lib/projects/tasks/contracts";
import { plural } from "@/lib/core/text";
import { usePossibleOwners } from "./owner";

/** Reads one statement from each line, without the bullet or number of a pasted list. */
const statementsIn = (text: string) =>
  text
    .split("\n")
    .map((line) => line.replace(/^\s*([-*•]\s|\d+[.)]\s)?\s*(H\d+[.:)]\s)?/, "").trim())
    .filter(Boolean);

export function NewTask({ open, onClose }: { open: boolean; onClose: () => void }) {
  const { slug } = useProject();
  const router = useRouter();
  const { name } = useMe();
  const owners = new Set([name, ...usePossibleOwners()]);
  const layout = useOperation(getTaskLayout, { project: slug }, { enabled: open }).data;
  const keyStyle = layout?.keyStyle ?? "numbered";
  const [form, change, discard] = useFormDraft(`new-task:${slug}`, "New task", {
    title: "",
    vision: "",
    hypotheses: "",
    goal: "",
    value: "",
    key: "",
    abbreviation: "",
    owner: name,
  });
  const create = useAction(createTask, {
    inlineError: true,
    onSuccess({ key }) {
      discard();
      router.replace(routes.task(slug, key));
    },
  });
  const bind = (field: keyof typeof form) => ({
    value: form[field],
    onChange: ({ target }: ChangeEvent<{ value: string }>) => change({ [field]: target.value }),
  });
  const hypotheses = statementsIn(form.hypotheses);
  return (
    <Dialog
      open={open}
      onOpenChange={onClose}
      title="New task"
      description={`A task is a question to research. This writes its HL, the document that frames it${layout ? `, in ${layout.parent}/` : "."}`}
      onSubmit={() =>
        create.mutate({
          ...form,
          project: slug,
          hypotheses,
          goal: form.goal.trim() || undefined,
          value: form.value.trim() || undefined,
          key: (keyStyle === "numbered" && form.key.trim()) || undefined,
          abbreviation: (keyStyle === "stamped" && form.abbreviation.trim()) || undefined,
          owner: form.owner || undefined,
        })
      }
      footer={
        <>
          <DialogCancel />
          <Button type="submit" variant="primary" loading={create.isPending || create.isSuccess}>
            Create task
          </Button>
        </>
      }
    >
      <Field label="Title">
        <Input
          required
          maxLength={200}
          placeholder="Should search move to a separate service?"
          {...bind("title")}
        />
      </Field>
      {layout?.strict && (
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Goal">
            <Input required maxLength={500} placeholder="Why this task exists" {...bind("goal")} />
          </Field>
          <Field label="Value">
            <Input required maxLength={500} placeholder="What the project gains" {...bind("value")} />
          </Field>
        </div>
      )}
      <Field label="Vision" aside="Optional">
        <Textarea placeholder="What will be true when this is done, and why it matters" {...bind("vision")} />
      </Field>
      <Field
        label="Hypotheses"
        aside={hypotheses.length ? plural(hypotheses.length, "hypothesis", "hypotheses") : "Optional"}
        hint="One to a line: claims that research could confirm or refute."
      >
        <Textarea
          placeholder={"Most slow searches come from three queries\nAn index would be enough"}
          {...bind("hypotheses")}
        />
      </Field>
      <div className="grid grid-cols-2 gap-4">
        <Field label="Owner">
          <Select {...bind("owner")}>
            <option value="">No owner</option>
            {[...owners].map((owner) => (
              <option key={owner}>{owner}</option>
            ))}
          </Select>
        </Field>
        {keyStyle === "numbered" && (
          <Field label="Key" aside="Optional">
            <Input placeholder="The next one" {...bind("key")} />
          </Field>
        )}
        {keyStyle === "stamped" && (
          <Field label="Abbreviation" aside="Optional" hint="It ends the task’s key.">
            <Input maxLength={20} placeholder="From the title" {...bind("abbreviation")} />
          </Field>
        )}
      </div>
      {create.error && <Callout tone="danger">{create.error.message}</Callout>}
    </Dialog>
  );
}
