import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { swarmName } from "@/lib/swarms/schema";
import { asName } from "./words";

/** The name that the typed text means, and what is wrong with it. */
export function readSwarmName(typed: string) {
  const name = typed.replace(/-+$/, "");
  const issue = name ? swarmName.safeParse(name).error?.issues[0] : undefined;
  return { name, fault: issue && `It ${issue.message}.` };
}

interface SwarmNameFieldProps {
  value: string;
  onChange: (typed: string) => void;
  error?: string;
  hint?: string;
}

export function SwarmNameField({
  value,
  onChange,
  error,
  hint = "Its agents and its command are named after it.",
}: SwarmNameFieldProps) {
  return (
    <Field label="Name" error={error} hint={hint}>
      <Input
        placeholder="threat-model"
        value={value}
        onChange={({ target }) => onChange(asName(target.value))}
      />
    </Field>
  );
}
