"use client";

import { Cpu, Plus } from "lucide-react";
import { useState } from "react";
import { useOperation } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page";
import { QueryList } from "@/components/ui/query-view";
import { listProviders } from "@/lib/models/contracts";
import { NewProviderDialog } from "./provider-dialogs";
import { ProviderRow } from "./provider-row";

export function ModelSettings() {
  const providers = useOperation(listProviders, {});
  const [adding, setAdding] = useState(false);
  return (
    <>
      <PageHeader
        title="Models"
        description="The model APIs that stages run on. Keys are stored encrypted and never shown again."
        actions={
          <Button variant="primary" icon={Plus} disabled={!providers.data} onClick={() => setAdding(true)}>
            Add provider
          </Button>
        }
      />
      <QueryList
        label="Providers"
        query={providers}
        empty={
          <EmptyState icon={Cpu} title="No providers yet">
            Add a vendor or a cloud with its key, or Ollama or LM Studio without one. Until then you can
            rehearse a run, or run its stages by hand in any chat.
          </EmptyState>
        }
      >
        {(provider) => <ProviderRow key={provider.id} provider={provider} />}
      </QueryList>
      {providers.data && (
        <p className="text-xs text-faint">
          To run on a Claude Code or Codex subscription instead, allow it in a project’s settings.
        </p>
      )}
      {adding && (
        <NewProviderDialog
          taken={providers.data?.items.map(({ id }) => id) ?? []}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}
