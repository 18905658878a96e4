"use client";

import { useState } from "react";
import { InputField } from "@/components/ui/input-field";
import { describeScope, isLimited, type WebScope } from "@/lib/sources/search/scope";

interface ScopeFieldsProps {
  value?: WebScope;
  onChange: (scope: WebScope) => void;
}

/** The sites and dates that a run is limited to. */
export function ScopeFields({ value, onChange }: ScopeFieldsProps) {
  const [sites, setSites] = useState(value?.sites?.join(", ") ?? "");
  return (
    <details>
      <summary className="w-fit font-medium wrap-anywhere text-muted">
        {isLimited(value) ? `Only ${describeScope(value)}` : "Sites and dates"}
      </summary>
      <div className="mt-3 flex flex-col gap-3">
        <InputField
          label="Only these sites"
          hint="Agents search and fetch nothing else. Each includes its subdomains."
          placeholder="europa.eu, who.int"
          autoCapitalize="none"
          spellCheck={false}
          value={sites}
          onChange={(text) => {
            setSites(text);
            onChange({ ...value, sites: text.split(/[\s,;]+/).filter(Boolean) });
          }}
        />
        <div className="grid grid-cols-2 gap-3">
          {(["from", "to"] as const).map((end) => (
            <InputField
              key={end}
              type="date"
              label={end === "from" ? "Published from" : "Published until"}
              value={value?.[end] ?? ""}
              onChange={(day) => onChange({ ...value, [end]: day || undefined })}
            />
          ))}
        </div>
        <p className="text-xs text-faint">With a date, a page whose date is unknown is withheld too.</p>
      </div>
    </details>
  );
}
