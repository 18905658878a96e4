import type { ReactNode } from "react";
import { useCan } from "@/components/accounts/me";
import { LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { routes } from "@/lib/core/routes";

export function NoModel({ children }: { children: ReactNode }) {
  const isOwner = useCan("owner");
  return (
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
      {children} {!isOwner && "An owner can add one in Settings."}
    </Callout>
  );
}
