"use client";

import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { createProvider, updateProvider, type Provider } from "@/lib/models/contracts";
import { presetOf, PROVIDER_PRESETS } from "@/lib/models/presets";
import { SecretField } from "./secret-field";

function draftOf(presetId: string, taken: string[]) {
  const { kind = "compatible", baseUrl = "", needsKey = false } = presetOf(presetId) ?? {};
  let id = presetId;
  for (let count = 2; taken.includes(id); count++) id = `${presetId}-${count}`;
  return { presetId, needsKey, id, kind, baseUrl, apiKey: "" };
}

export function NewProviderDialog({ taken, onClose }: { taken: string[]; onClose: () => void }) {
  const [draft, setDraft] = useState(() => draftOf("anthropic", taken));
  const { presetId, needsKey, ...provider } = draft;
  const create = useAction(createProvider, { inlineError: true });
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title="Add a provider"
      submitLabel="Add and test"
      onSubmit={() => create.mutateAsync(provider)}
    >
      <Field label="Provider">
        <Select value={presetId} onChange={({ target }) => setDraft(draftOf(target.value, taken))}>
          {PROVIDER_PRESETS.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </Select>
      </Field>
      <AddressField value={draft.baseUrl} onChange={(baseUrl) => setDraft({ ...draft, baseUrl })} />
      <SecretField
        label="API key"
        required={needsKey}
        value={draft.apiKey}
        onChange={(apiKey) => setDraft({ ...draft, apiKey })}
      />
      <Field label="Name" hint={`Runs and swarm files name its models as ${draft.id || "NAME"}:MODEL.`}>
        <Input
          required
          maxLength={40}
          autoCapitalize="none"
          className="font-mono"
          value={draft.id}
          onChange={({ target }) =>
            setDraft({ ...draft, id: target.value.toLowerCase().replace(/[^a-z0-9]/g, "-") })
          }
        />
      </Field>
    </FormDialog>
  );
}

export function EditProviderDialog({ provider, onClose }: { provider: Provider; onClose: () => void }) {
  const [baseUrl, setBaseUrl] = useState(provider.baseUrl);
  const [apiKey, setApiKey] = useState("");
  const update = useAction(updateProvider, { inlineError: true });
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title={provider.label}
      submitLabel="Save and test"
      onSubmit={() => update.mutateAsync({ id: provider.id, baseUrl, apiKey: apiKey || undefined })}
    >
      <AddressField value={baseUrl} onChange={setBaseUrl} />
      <SecretField
        label="API key"
        stored={{ state: provider.key, moved: baseUrl !== provider.baseUrl }}
        value={apiKey}
        onChange={setApiKey}
      />
    </FormDialog>
  );
}

const AddressField = ({ value, onChange }: { value: string; onChange: (value: string) => void }) => (
  <Field label="Address" hint="As the board’s server reaches it, not your browser.">
    <Input
      type="url"
      required
      placeholder="http://127.0.0.1:8000/v1"
      className="font-mono"
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  </Field>
);
