import { Fragment, useState } from "react";
import { useAction } from "@/components/core/hooks";
import { Choice } from "@/components/ui/choice";
import { FormDialog } from "@/components/ui/form-dialog";
import { InputField } from "@/components/ui/input-field";
import {
  createProvider,
  updateProvider,
  type EnteredCredentials,
  type Provider,
} from "@/lib/models/contracts";
import { CLOUDS, presetOf, PROVIDER_PRESETS } from "@/lib/models/presets";
import { AddressFields, type Place } from "./address-fields";
import { CredentialFields } from "./credential-fields";

function draftOf(presetId: string, taken: string[]) {
  const { kind = "compatible", baseUrl = "", needsKey = false } = presetOf(presetId) ?? {};
  let id = presetId;
  for (let count = 2; taken.includes(id); count++) id = `${presetId}-${count}`;
  return { presetId, needsKey, id, kind, place: { baseUrl } as Place, credentials: {} as EnteredCredentials };
}

export function NewProviderDialog({ taken, onClose }: { taken: string[]; onClose: () => void }) {
  const [draft, setDraft] = useState(() => draftOf("anthropic", taken));
  const change = (fields: Partial<typeof draft>) => setDraft((current) => ({ ...current, ...fields }));
  const { presetId, needsKey, id, kind, place, credentials } = draft;
  const create = useAction(createProvider, { inlineError: true });
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title="Add a provider"
      submitLabel="Add and test"
      onSubmit={() => create.mutateAsync({ id, kind, ...place, ...credentials })}
    >
      <Choice
        label="Provider"
        value={presetId}
        onChange={(id) => setDraft(draftOf(id, taken))}
        options={PROVIDER_PRESETS.map(({ id, label }) => [id, label] as const)}
      />
      <Fragment key={presetId}>
        <AddressFields kind={kind} value={place} onChange={(place) => change({ place })} />
        <CredentialFields
          kind={kind}
          required={needsKey}
          value={credentials}
          onChange={(credentials) => change({ credentials })}
        />
      </Fragment>
      <InputField
        label="Name"
        hint={`Runs and swarm files name its models as ${id || "NAME"}:MODEL.`}
        required
        maxLength={40}
        autoCapitalize="none"
        className="font-mono"
        value={id}
        onChange={(text) => change({ id: text.toLowerCase().replace(/[^a-z0-9]/g, "-") })}
      />
    </FormDialog>
  );
}

export function EditProviderDialog({ provider, onClose }: { provider: Provider; onClose: () => void }) {
  const { id, kind, baseUrl, region, key } = provider;
  const [place, setPlace] = useState<Place>({ baseUrl, region });
  const [credentials, setCredentials] = useState<EnteredCredentials>({});
  const update = useAction(updateProvider, { inlineError: true });
  const moved = place.baseUrl !== baseUrl;
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title={provider.label}
      submitLabel="Save and test"
      onSubmit={() => update.mutateAsync({ id, ...place, ...credentials })}
    >
      <AddressFields kind={kind} value={place} onChange={setPlace} />
      <CredentialFields
        kind={kind}
        stored={{ state: key, moved }}
        required={CLOUDS.includes(kind) && (moved || key !== "set")}
        value={credentials}
        onChange={setCredentials}
      />
    </FormDialog>
  );
}
