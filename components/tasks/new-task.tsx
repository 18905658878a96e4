"use client";

import { useRouter } from "next/navigation";
import type { ChangeEvent } from "react";
import { useAction } from "@/components/api/hooks";
import { useFormDraft } from "@/components/drafts/use-form-draft";
import { useMe } from "@/components/people/me";
import { useProject } from "@/components/projects/use-project";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogCancel } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select, Textarea } from "@/components/ui/input";
import { routes } from "@/lib/routes";
import { createTask } from "@/lib/tasks/contracts";
import { plural } from "@/lib/text";
import { usePossibleOwners } from "./owner";

/** One to a line, without the bullet or number that a pasted list brings along. */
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
  const [form, change, discard] = useFormDraft(`new-task:${slug}`, "New task", {
    title: "",
    vision: "",
    hypotheses: "",
    key: "",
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
      description="A task is a question to research. This writes its HL, the document that frames it."
      onSubmit={() =>
        create.mutate({
          ...form,
          project: slug,
          hypotheses,
          key: form.key.trim() || undefined,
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
        <Field label="Key" aside="Optional">
          <Input placeholder="The next one" {...bind("key")} />
        </Field>
      </div>
      {create.error && <Callout tone="danger">{create.error.message}</Callout>}
    </Dialog>
  );
}
