import { redirect } from "next/navigation";
import { AuthCard } from "@/components/accounts/sign-in/auth-card";
import { AuthForm } from "@/components/accounts/sign-in/auth-form";
import { EmailField, NameField, NewPasswordField } from "@/components/accounts/sign-in/fields";
import { InputField } from "@/components/ui/input-field";
import { hasOwner } from "@/lib/accounts/auth/setup";
import { isSetupCode } from "@/lib/accounts/create-owner";

export const metadata = { title: "Set up" };

export default async function SetupPage({
  searchParams,
}: {
  searchParams: Promise<{ code?: string | string[] }>;
}) {
  const { code } = await searchParams;
  if (await hasOwner()) redirect("/");
  const known = typeof code === "string" && isSetupCode(code);

  return (
    <AuthCard
      title="Create the owner’s account"
      intro="You will be this board’s first owner, and can invite others."
    >
      <AuthForm route="setup" submitLabel="Create account">
        {known ? (
          <input type="hidden" name="code" value={code} />
        ) : (
          <InputField
            label="Set-up code"
            hint={`${code ? "The code in this link is not this board’s. " : ""}swarmboard printed a link when it started, in the terminal or the server’s log. Open that link, or paste it or its code here.`}
            name="code"
            autoComplete="off"
            spellCheck={false}
            className="font-mono"
            autoFocus
            required
          />
        )}
        <NameField autoFocus={known} />
        <EmailField />
        <NewPasswordField />
      </AuthForm>
    </AuthCard>
  );
}
