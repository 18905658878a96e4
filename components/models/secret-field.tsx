import { InputField } from "@/components/ui/input-field";

export interface SecretState {
  /** What is stored now, and whether the address that it was entered for is being changed. */
  stored?: { state: "set" | "none" | "lost"; moved: boolean };
  required?: boolean;
}

interface SecretFieldProps extends SecretState {
  label: string;
  value: string;
  onChange(value: string): void;
}

export function secretHint({ stored, required }: SecretState): string {
  if (stored?.state === "lost") return "The stored one cannot be decrypted. Enter it again.";
  if (stored?.state === "set")
    return stored.moved
      ? "A new address clears the stored one. Enter it again."
      : "Leave it empty to keep the stored one.";
  return `${required ? "" : "Only if the server asks for one. "}It is stored encrypted and never shown again.`;
}

export function SecretField(props: SecretFieldProps) {
  return (
    <InputField
      label={props.label}
      hint={secretHint(props)}
      type="password"
      autoComplete="new-password"
      required={props.required}
      value={props.value}
      onChange={props.onChange}
    />
  );
}
