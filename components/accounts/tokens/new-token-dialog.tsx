"use client";

import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { ChoiceCards } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { SCOPES, type Scope } from "@/lib/core/actor";
import { createToken } from "@/lib/accounts/contracts";
import { capitalised } from "@/lib/core/text";
import { ProjectField } from "../project-field";
import type { Secret } from "../shown-once";

const SCOPE_RIGHTS: Record<Scope, string> = {
  read: "Reads what you can read, and changes nothing.",
  report:
    "Also submits a stage’s output. Gates, swarms and settings stay out of its reach. Give this to agents.",
  full: "Does all that your role allows. Importing, syncing and starting runs take this.",
};

const LIFETIMES = [7, 30, 90, 365];

export function NewTokenDialog({
  onClose,
  onCreated,
}: {
  onClose: () => void;
  onCreated: (secret: Secret) => void;
}) {
  const [name, setName] = useState("");
  const [scope, setScope] = useState<Scope>("read");
  const [projectSlug, setProjectSlug] = useState<string>();
  const [days, setDays] = useState<number | null>(90);
  const create = useAction(createToken, {
    inlineError: true,
    onSuccess: ({ token }) =>
      onCreated({
        title: "Your new token",
        description: "Whoever has it acts as you.",
        value: token,
        usage: `export SWARMBOARD_URL=${location.origin}\nexport SWARMBOARD_TOKEN=${token}`,
      }),
  });
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title="New token"
      submitLabel="Create token"
      onSubmit={() => create.mutateAsync({ name, scope, projectSlug, days })}
    >
      <Field label="Name">
        <Input
          required
          maxLength={80}
          placeholder="Laptop"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
      <p aria-hidden className="-mb-2.5 font-medium">
        Scope
      </p>
      <ChoiceCards
        label="Scope"
        value={scope}
        onChange={setScope}
        className="grid-cols-1"
        options={SCOPES.map((value) => ({ value, title: capitalised(value), detail: SCOPE_RIGHTS[value] }))}
      />
      <div className="grid grid-cols-2 gap-4">
        <ProjectField value={projectSlug} onChange={setProjectSlug} />
        <Field label="Expires">
          <Select value={days ?? ""} onChange={({ target }) => setDays(Number(target.value) || null)}>
            {LIFETIMES.map((count) => (
              <option key={count} value={count}>
                After {count} days
              </option>
            ))}
            <option value="">Never</option>
          </Select>
        </Field>
      </div>
    </FormDialog>
  );
}
