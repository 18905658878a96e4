"use client";

import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { useAction, useOperation } from "@/components/core/hooks";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { FormDialog } from "@/components/ui/form-dialog";
import { PageHeader } from "@/components/ui/page";
import { QueryList } from "@/components/ui/query-view";
import { RelativeTime } from "@/components/ui/relative-time";
import { useShortcut } from "@/components/ui/use-shortcut";
import { listTokens, revokeToken, type ApiToken } from "@/lib/accounts/contracts";
import { Expiry } from "../expiry";
import { ShownOnce, type Secret } from "../shown-once";
import { NewTokenDialog } from "./new-token-dialog";

export function Tokens() {
  const tokens = useOperation(listTokens, {});
  const [creating, setCreating] = useState(false);
  const [secret, setSecret] = useState<Secret>();
  useShortcut("c", "New token", () => setCreating(true));
  return (
    <>
      <PageHeader
        title="API tokens"
        description="A token lets the command line, a script or an agent act as you."
        actions={
          <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
            New token
          </Button>
        }
      />
      <QueryList
        label="Tokens"
        query={tokens}
        empty={
          <EmptyState icon={KeyRound} title="You have no tokens">
            Create one to import and sync from a terminal, call the API, or connect an editor over MCP.
          </EmptyState>
        }
      >
        {(token) => <TokenRow key={token.id} {...token} />}
      </QueryList>
      {creating && <NewTokenDialog onClose={() => setCreating(false)} onCreated={setSecret} />}
      {secret && <ShownOnce secret={secret} onClose={() => setSecret(undefined)} />}
    </>
  );
}

function TokenRow({ id, name, scope, project, parent, ending, lastUsedAt, expiresAt }: ApiToken) {
  const revoke = useAction(revokeToken, { inlineError: true });
  return (
    <li className="flex items-center gap-3 px-3 py-2">
      <div className="min-w-0 grow">
        <p className="flex flex-wrap items-center gap-x-2 font-medium wrap-anywhere">
          {name}
          <Badge tone={scope === "full" ? "warning" : "neutral"}>{scope}</Badge>
          {project && <Badge>{project.name}</Badge>}
        </p>
        <p className="text-xs text-faint">
          <span className="font-mono">…{ending}</span> ·{" "}
          {lastUsedAt ? (
            <>
              used <RelativeTime time={lastUsedAt} />
            </>
          ) : (
            "never used"
          )}{" "}
          · <Expiry time={expiresAt} />
          {parent && ` · made by the token ${parent.name}, and ends with it`}
        </p>
      </div>
      <FormDialog
        trigger={
          <Button size="sm" aria-label={`Revoke ${name}`}>
            Revoke
          </Button>
        }
        title={`Revoke ${name}?`}
        description="Whatever uses it loses access at once. The tokens, invitations and reset links that were made with it end too."
        submitLabel="Revoke"
        danger
        onSubmit={() => revoke.mutateAsync({ id })}
      />
    </li>
  );
}
