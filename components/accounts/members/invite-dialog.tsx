"use client";

import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import type { Role } from "@/lib/core/actor";
import { createInvitation } from "@/lib/accounts/contracts";
import { plural } from "@/lib/core/text";
import { oneTimeLink, type Secret } from "../shown-once";
import { ROLE_TEXT, RoleSelect } from "./role-select";

export const useInvite = (onLink: (link: Secret) => void, { inlineError = false } = {}) =>
  useAction(createInvitation, {
    inlineError,
    onSuccess: (link, { email }) => onLink(oneTimeLink(`Invitation for ${email}`, link)),
  });

export function InviteDialog({ onClose, onLink }: { onClose: () => void; onLink: (link: Secret) => void }) {
  const [email, setEmail] = useState("");
  const [role, setRole] = useState<Role>("reviewer");
  const [days, setDays] = useState(7);
  const invite = useInvite(onLink, { inlineError: true });
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title="Invite someone"
      description="You get a link to pass on. swarmboard sends no mail."
      submitLabel="Create link"
      onSubmit={() => invite.mutateAsync({ email, role, days })}
    >
      <Field label="E-mail" hint="They will sign in with this address.">
        <Input type="email" required value={email} onChange={({ target }) => setEmail(target.value)} />
      </Field>
      <Field label="Role" hint={ROLE_TEXT[role].rights}>
        <RoleSelect value={role} onChange={setRole} />
      </Field>
      <Field label="Link expires after">
        <Select value={days} onChange={({ target }) => setDays(Number(target.value))}>
          {[1, 7, 30].map((count) => (
            <option key={count} value={count}>
              {plural(count, "day")}
            </option>
          ))}
        </Select>
      </Field>
    </FormDialog>
  );
}
