"use client";

import { useOperation } from "@/components/core/hooks";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { listProjects } from "@/lib/projects/contracts";

/** One project's slug, or undefined for all. */
export function ProjectField({ value, onChange }: { value?: string; onChange: (slug?: string) => void }) {
  const { data, error } = useOperation(listProjects, {});
  return (
    <Field label="Project" error={error?.message}>
      <Select value={value ?? ""} onChange={({ target }) => onChange(target.value || undefined)}>
        <option value="">All projects</option>
        {data?.items.map(({ slug, name }) => (
          <option key={slug} value={slug}>
            {name}
          </option>
        ))}
      </Select>
    </Field>
  );
}
