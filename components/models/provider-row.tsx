import { KeyRound } from "lucide-react";
import { useState } from "react";
import { useAction, useOperation } from "@/components/core/hooks";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { deleteProvider, testProvider, type Provider } from "@/lib/models/contracts";
import { plural } from "@/lib/core/text";
import { ModelsDialog } from "./models-dialog";
import { EditProviderDialog } from "./provider-dialogs";
import { ServiceMenu } from "./service-menu";
import { ServiceRow, TESTED_ON_DEMAND } from "./service-row";

export function ProviderRow({ provider }: { provider: Provider }) {
  const { id, label, baseUrl, source, key } = provider;
  const [listing, setListing] = useState(false);
  const test = useOperation(testProvider, { id }, TESTED_ON_DEMAND);
  const remove = useAction(deleteProvider, { inlineError: true });
  const models = test.data?.items ?? [];
  return (
    <ServiceRow
      name={label}
      address={baseUrl}
      test={test}
      problem={test.error?.message ?? test.data?.problem}
      badges={
        <>
          <code className="text-xs text-muted">{id}:…</code>
          {key === "set" && <Badge icon={KeyRound}>Key set</Badge>}
          {source === "environment" && <Badge>From the environment</Badge>}
        </>
      }
    >
      <Button size="sm" disabled={!test.data} onClick={() => setListing(true)}>
        {models.length ? plural(models.length, "model") : "Models"}
      </Button>
      {listing && <ModelsDialog provider={provider} models={models} onClose={() => setListing(false)} />}
      {source === "settings" && (
        <ServiceMenu
          name={label}
          secret="key"
          editDialog={(close) => <EditProviderDialog provider={provider} onClose={close} />}
          consequence="Its key is deleted. A run that still needs it fails at its next stage, and can be retried on another model."
          onRemove={() => remove.mutateAsync({ id })}
        />
      )}
    </ServiceRow>
  );
}
