"use client";

import { UserPlus } from "lucide-react";
import { Fragment, useState } from "react";
import { useOperation } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { PageHeader, Section } from "@/components/ui/page";
import { QueryList } from "@/components/ui/query-view";
import { useShortcut } from "@/components/ui/use-shortcut";
import { listMembers } from "@/lib/accounts/contracts";
import { useCan } from "../me";
import { ShownOnce, type Secret } from "../shown-once";
import { Invitations } from "./invitations";
import { InviteDialog } from "./invite-dialog";
import { MemberRow } from "./member-row";
import { ROLE_TEXT } from "./role-select";

export function Members() {
  const members = useOperation(listMembers, {});
  const canManage = useCan("owner");
  const [inviting, setInviting] = useState(false);
  const [link, setLink] = useState<Secret>();
  useShortcut("c", "Invite someone", () => setInviting(true), { enabled: canManage });

  return (
    <>
      <PageHeader
        title="Members"
        description="A role holds in every project. A project’s settings can limit who sees it."
        actions={
          canManage && (
            <Button variant="primary" icon={UserPlus} onClick={() => setInviting(true)}>
              Invite
            </Button>
          )
        }
      />
      <QueryList label="Members" query={members}>
        {(member) => <MemberRow key={member.id} member={member} onLink={setLink} />}
      </QueryList>
      {canManage && <Invitations onLink={setLink} />}
      <Section title="Roles">
        <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-1.5">
          {Object.values(ROLE_TEXT).map(({ name, rights }) => (
            <Fragment key={name}>
              <dt className="font-medium">{name}</dt>
              <dd className="text-muted">{rights}</dd>
            </Fragment>
          ))}
        </dl>
      </Section>
      {inviting && <InviteDialog onClose={() => setInviting(false)} onLink={setLink} />}
      {link && <ShownOnce secret={link} onClose={() => setLink(undefined)} />}
    </>
  );
}
