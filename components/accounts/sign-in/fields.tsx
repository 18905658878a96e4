"use client";

import { useState, type ComponentProps } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { InputField } from "@/components/ui/input-field";
import { MIN_PASSWORD_LENGTH } from "@/lib/accounts/fields";

type Props = Omit<ComponentProps<"input">, "onChange">;

export const NameField = (props: Props) => (
  <InputField label="Name" name="name" autoComplete="name" maxLength={80} required {...props} />
);

export const EmailField = (props: Props) => (
  <InputField label="E-mail" name="email" type="email" autoComplete="username" required {...props} />
);

/** The password can be revealed, because there is no confirmation field and no reset by e-mail. */
export function NewPasswordField({ label = "Password", ...props }: Props & { label?: string }) {
  const [shown, setShown] = useState(false);
  return (
    <Field label={label} hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
      <div className="relative">
        <Input
          name="password"
          type={shown ? "text" : "password"}
          autoComplete="new-password"
          spellCheck={false}
          autoCapitalize="off"
          minLength={MIN_PASSWORD_LENGTH}
          required
          className="pr-14"
          {...props}
        />
        <Button
          variant="ghost"
          size="sm"
          className="absolute top-0.5 right-0.5"
          onClick={() => setShown(!shown)}
        >
          {shown ? "Hide" : "Show"}
        </Button>
      </div>
    </Field>
  );
}
