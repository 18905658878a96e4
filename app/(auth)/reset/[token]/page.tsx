import { AuthCard } from "@/components/accounts/sign-in/auth-card";
import { AuthForm } from "@/components/accounts/sign-in/auth-form";
import { DeadLink } from "@/components/accounts/sign-in/dead-link";
import { EmailField, NewPasswordField } from "@/components/accounts/sign-in/fields";
import { findUserToReset } from "@/lib/accounts/passwords";

export const metadata = { title: "Choose a new password" };

export default async function ResetPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const user = await findUserToReset(token);
  if (!user)
    return <DeadLink reason="It was used, has expired, or is for an address that is not on this board." />;

  return (
    <AuthCard title="Choose a new password" intro="You will be signed out everywhere else.">
      <AuthForm route="reset-password" submitLabel="Set password">
        <input type="hidden" name="token" value={token} />
        <EmailField value={user.email} readOnly className="bg-subtle text-muted" />
        <NewPasswordField label="New password" autoFocus />
      </AuthForm>
    </AuthCard>
  );
}
