import { useState, type ComponentProps } from "react";
import { InputField } from "@/components/ui/input-field";
import { azureAddress, bedrockAddress, vertexAddress } from "@/lib/models/addresses";
import type { ProviderKind } from "@/lib/models/call/types";

export interface Place {
  baseUrl: string;
  region?: string;
}

interface PlaceProps {
  value: Place;
  onChange(value: Place): void;
}

/** Where a provider is. For a cloud, the names in its console fill in the address, which a gateway can replace. */
export function AddressFields({ kind, ...props }: PlaceProps & { kind: ProviderKind }) {
  const { value, onChange } = props;
  if (kind === "azure") return <AzureResource {...props} />;
  return (
    <>
      {kind === "bedrock" && <BedrockRegion {...props} />}
      {kind === "vertex" && <VertexProject {...props} />}
      <CodeField
        label="Address"
        hint="As the board’s server reaches it, not your browser."
        type="url"
        placeholder={kind === "compatible" ? "http://127.0.0.1:8000/v1" : undefined}
        value={value.baseUrl}
        onChange={(baseUrl) => onChange({ ...value, baseUrl })}
      />
    </>
  );
}

function AzureResource({ value, onChange }: PlaceProps) {
  const [resource, setResource] = useState(value.baseUrl);
  return (
    <CodeField
      label="Resource"
      hint="Its name, or the address of its endpoint. Models are named by their deployments."
      placeholder="my-resource"
      value={resource}
      onChange={(next) => {
        setResource(next);
        // An endpoint that is copied from the portal ends in an API version, which the board sets itself.
        onChange({ baseUrl: azureAddress(next.replace(/\?api-version=.*/, "")) });
      }}
    />
  );
}

function BedrockRegion({ value: { baseUrl, region = "" }, onChange }: PlaceProps) {
  const isUsual = !baseUrl || baseUrl === bedrockAddress(region);
  return (
    <CodeField
      label="Region"
      placeholder="us-east-1"
      value={region}
      onChange={(next) => onChange({ region: next, baseUrl: isUsual ? bedrockAddress(next) : baseUrl })}
    />
  );
}

function VertexProject({ value: { baseUrl }, onChange }: PlaceProps) {
  const [, project = "", location = "global"] =
    /\/projects\/([^/]*)\/locations\/([^/]*)$/.exec(baseUrl) ?? [];
  const isUsual = !baseUrl || baseUrl === vertexAddress(project, location);
  const move = (project: string, location: string) =>
    onChange({
      baseUrl: isUsual
        ? vertexAddress(project, location)
        : `${baseUrl.replace(/\/projects\/.*/, "")}/projects/${project}/locations/${location}`,
    });
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <CodeField label="Project ID" value={project} onChange={(next) => move(next, location)} />
      <CodeField label="Location" value={location} onChange={(next) => move(project, next)} />
    </div>
  );
}

interface CodeFieldProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  hint?: string;
  onChange(value: string): void;
}

export const CodeField = ({ label, hint, onChange, ...props }: CodeFieldProps) => (
  <InputField
    label={label}
    hint={hint}
    required
    autoCapitalize="none"
    spellCheck={false}
    className="font-mono"
    onChange={(text) => onChange(text.trim())}
    {...props}
  />
);
