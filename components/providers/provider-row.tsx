"use client";

import { Ellipsis, KeyRound, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { useAction, useOperation } from "@/components/api/hooks";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import { deleteProvider, testProvider, type Provider } from "@/lib/providers/contracts";
import { plural } from "@/lib/text";
import { ModelsDialog } from "./models-dialog";
import { EditProviderDialog } from "./provider-dialogs";
import { ServiceRow, TESTED_ON_DEMAND } from "./service-row";

export function ProviderRow({ provider }: { provider: Provider }) {
  const { id, label, baseUrl, source, key } = provider;
  const [dialog, setDialog] = useState<"models" | "edit" | "remove">();
  const close = () => setDialog(undefined);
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
      <Button size="sm" disabled={!test.data} onClick={() => setDialog("models")}>
        {models.length ? plural(models.length, "model") : "Models"}
      </Button>
      {source === "settings" && (
        <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${label}`} />}>
          <MenuItem icon={Pencil} onSelect={() => setDialog("edit")}>
            Change address or key
          </MenuItem>
          <MenuItem icon={Trash2} danger onSelect={() => setDialog("remove")}>
            Remove
          </MenuItem>
        </Menu>
      )}
      {dialog === "models" && <ModelsDialog provider={provider} models={models} onClose={close} />}
      {dialog === "edit" && <EditProviderDialog provider={provider} onClose={close} />}
      <FormDialog
        open={dialog === "remove"}
        onOpenChange={close}
        title={`Remove ${label}?`}
        description="Its key is deleted. A run that still needs it fails at its next stage, and can be retried on another model."
        submitLabel="Remove"
        danger
        onSubmit={() => remove.mutateAsync({ id })}
      />
    </ServiceRow>
  );
}
