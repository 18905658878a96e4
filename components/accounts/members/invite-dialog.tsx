import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { Choice } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { InputField } from "@/components/ui/input-field";
import type { Role } from "@/lib/core/actor";
import { createInvitation } from "@/lib/accounts/contracts";
import { plural } from "@/lib/core/text";
import { oneTimeLink, type Secret } from "../shown-once";
import { ROLE_TEXT, RoleSelect } from "./role-select";

const LIFETIMES = [1, 7, 30].map((days) => [days, plural(days, "day")] as const);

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
      <InputField
        label="E-mail"
        hint="They will sign in with this address."
        type="email"
        required
        value={email}
        onChange={setEmail}
      />
      <Field label="Role" hint={ROLE_TEXT[role].rights}>
        <RoleSelect value={role} onChange={setRole} />
      </Field>
      <Choice label="Link expires after" value={days} onChange={setDays} options={LIFETIMES} />
    </FormDialog>
  );
}
