import { useState } from "react";
import { useAction, useOperation } from "@/components/core/hooks";
import { Section } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { Switch } from "@/components/ui/toggles";
import type { OutputOf } from "@/lib/core/api/contract";
import { getProjectAccess, listMembers, setProjectAccess } from "@/lib/accounts/contracts";
import { CheckList } from "./check-list";
import { useCan } from "./me";
import { SettingsForm } from "./settings-form";

type Access = OutputOf<typeof getProjectAccess>;

const describe = ({ restricted, people }: Access) =>
  restricted
    ? `Only these people see this project: ${people.map(({ name }) => name).join(", ")}.`
    : "Everyone on the board sees this project.";

export function ProjectAccess({ project }: { project: string }) {
  const access = useOperation(getProjectAccess, { project });
  const canManage = useCan("owner");
  return (
    <Section title="Access" description={access.data && describe(access.data)}>
      <QueryView query={access}>
        {(saved) => canManage && <AccessForm key={describe(saved)} project={project} saved={saved} />}
      </QueryView>
    </Section>
  );
}

function AccessForm({ project, saved }: { project: string; saved: Access }) {
  const [restricted, setRestricted] = useState(saved.restricted);
  const [memberIds, setMemberIds] = useState(saved.memberIds);
  const members = useOperation(listMembers, {});
  const save = useAction(setProjectAccess, { inlineError: true, done: "Access saved" });
  const options = members.data?.items
    .filter(({ role }) => role !== "owner")
    .map(({ id, name, email }) => ({ id, label: name, hint: email }));
  return (
    <SettingsForm
      submitLabel="Save access"
      state={save}
      onSubmit={() => save.mutate({ project, restricted, memberIds })}
    >
      <Switch
        label="Limit to named members"
        hint={`Owners always see it. Everyone keeps their role.${saved.restricted ? "" : " Links to its briefs are revoked."}`}
        checked={restricted}
        onChange={setRestricted}
      />
      {restricted && (
        <QueryView
          query={{ ...members, data: options }}
          empty={
            <p className="text-muted">
              There are only owners on the board. Invite people in Settings → Members.
            </p>
          }
        >
          {(people) => (
            <CheckList legend="Members" options={people} value={memberIds} onChange={setMemberIds} />
          )}
        </QueryView>
      )}
    </SettingsForm>
  );
}
