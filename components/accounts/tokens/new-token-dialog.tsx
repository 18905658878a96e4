import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { Choice, ChoiceCards } from "@/components/ui/choice";
import { FormDialog } from "@/components/ui/form-dialog";
import { InputField } from "@/components/ui/input-field";
import { SCOPES, type Scope } from "@/lib/core/actor";
import { createToken } from "@/lib/accounts/contracts";
import { capitalised } from "@/lib/core/text";
import { ProjectField } from "../project-field";
import type { SecretDialogProps } from "../shown-once";

const SCOPE_RIGHTS: Record<Scope, string> = {
  read: "Reads what you can read, and changes nothing.",
  report:
    "Also submits a stage’s output. Gates, swarms and settings stay out of its reach. Give this to agents.",
  full: "Does all that your role allows. Importing, syncing and starting runs take this.",
};

const LIFETIMES = [7, 30, 90, 365].map((days) => [days, `After ${days} days`] as const);

export function NewTokenDialog({ onClose, onCreated }: SecretDialogProps) {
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
      <InputField label="Name" required maxLength={80} placeholder="Laptop" value={name} onChange={setName} />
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
        <Choice label="Expires" value={days} onChange={setDays} options={[...LIFETIMES, [null, "Never"]]} />
      </div>
    </FormDialog>
  );
}
