import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { AuthCard } from "@/components/accounts/sign-in/auth-card";
import { AuthForm } from "@/components/accounts/sign-in/auth-form";
import { explainOidcError } from "@/components/accounts/sign-in/explain-oidc-error";
import { EmailField } from "@/components/accounts/sign-in/fields";
import { OidcButton } from "@/components/accounts/sign-in/oidc-button";
import { Callout } from "@/components/ui/callout";
import { InputField } from "@/components/ui/input-field";
import { signedInUser } from "@/lib/accounts/auth/session";
import { hasOwner } from "@/lib/accounts/auth/setup";
import { localPath } from "@/lib/accounts/paths";

export const metadata = { title: "Sign in" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<Record<string, unknown>>;
}) {
  const { error, ...query } = await searchParams;
  const next = localPath(query.next);
  if (await signedInUser(await headers())) redirect(next);
  if (!(await hasOwner())) redirect("/setup");

  return (
    <AuthCard title="Sign in">
      {typeof error === "string" && <Callout tone="danger">{explainOidcError(error)}</Callout>}
      <OidcButton next={next} />
      <AuthForm route="sign-in" submitLabel="Sign in" next={next}>
        <EmailField autoFocus />
        <InputField
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
      </AuthForm>
      <details className="text-xs text-muted">
        <summary className="cursor-pointer">Can’t sign in?</summary>
        <p className="mt-2">
          An owner can invite you or give you a link to choose a new password, in Settings → Members. If you
          are the only owner, run <code className="font-mono">swarmboard reset-password EMAIL</code> on the
          server.
        </p>
      </details>
    </AuthCard>
  );
}
