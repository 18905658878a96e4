import { useAction, useOperation } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { QueryList } from "@/components/ui/query-view";
import { listInvitations, revokeInvitation } from "@/lib/accounts/contracts";
import { Expiry } from "../expiry";
import type { Secret } from "../shown-once";
import { useInvite } from "./invite-dialog";
import { ROLE_TEXT } from "./role-select";

export function Invitations({ onLink }: { onLink: (link: Secret) => void }) {
  const invitations = useOperation(listInvitations, {});
  const renew = useInvite(onLink);
  const revoke = useAction(revokeInvitation);
  return (
    <Section title="Invitations">
      <QueryList
        label="Invitations"
        query={invitations}
        empty={<p className="text-muted">No invitation is waiting to be used.</p>}
      >
        {({ id, email, role, inviterName, expiresAt }) => (
          <li key={id} className="flex flex-wrap items-center gap-2 px-3 py-2">
            <div className="min-w-0 grow basis-72">
              <p className="truncate font-medium">{email}</p>
              <p className="text-xs text-faint">
                {ROLE_TEXT[role].name} · invited by {inviterName} · <Expiry time={expiresAt} />
              </p>
            </div>
            <Button size="sm" onClick={() => renew.mutate({ email, role })}>
              New link
            </Button>
            <Button size="sm" variant="ghost" onClick={() => revoke.mutate({ id })}>
              Withdraw
            </Button>
          </li>
        )}
      </QueryList>
    </Section>
  );
}
