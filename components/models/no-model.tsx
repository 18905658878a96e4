import type { ReactNode } from "react";
import { useCan } from "@/components/accounts/me";
import { useOperation } from "@/components/core/hooks";
import { LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { listMembers } from "@/lib/accounts/contracts";
import { routes } from "@/lib/core/routes";
import { FoundModels } from "./found-models";

const NAMED_OWNERS = 3;

export function NoModel({ children }: { children: ReactNode }) {
  const isOwner = useCan("owner");
  const members = useOperation(listMembers, {}, { enabled: !isOwner }).data?.items ?? [];
  const owners = members.filter(({ role }) => role === "owner").slice(0, NAMED_OWNERS);
  const whom = owners.map(({ name }) => name).join(" or ") || "an owner";
  return (
    <div className="flex flex-col gap-2">
      <Callout
        tone="info"
        title="No model is set up yet"
        action={
          isOwner && (
            <LinkButton size="sm" href={routes.settings("models")}>
              Add a model
            </LinkButton>
          )
        }
      >
        {children} {!isOwner && `Ask ${whom} to add one.`}
      </Callout>
      {isOwner && <FoundModels />}
    </div>
  );
}
