"use client";

import type { ChoiceProps } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { ORIGINAL } from "@/lib/experiments/plan";
import { useVersions } from "./use-arms";

interface Props extends ChoiceProps<number | undefined> {
  swarm: string;
  /** Offers only the versions before the latest. */
  earlier?: boolean;
}

export function ArmVersionChoice({ swarm, earlier, value, onChange, ...field }: Props) {
  const all = useVersions(swarm);
  const versions = earlier ? all.slice(1) : all;
  const hasNone = earlier && !versions.length;
  return (
    <Field {...field} hint={hasNone && "This swarm has no earlier version."}>
      <Select
        value={value ?? ""}
        onChange={({ target }) => onChange(target.value ? Number(target.value) : undefined)}
      >
        {(!earlier || hasNone) && <option value="">{all.length ? "The latest" : "The preset"}</option>}
        {versions.map((version) => (
          <option key={version} value={version}>
            {version === ORIGINAL ? "The original preset" : `Version ${version}`}
          </option>
        ))}
      </Select>
    </Field>
  );
}
