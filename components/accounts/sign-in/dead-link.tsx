import { LinkButton } from "@/components/ui/button";
import { AuthCard } from "./auth-card";

export const DeadLink = ({ reason }: { reason: string }) => (
  <AuthCard title="This link no longer works" intro={`${reason} Ask an owner for a new one.`}>
    <LinkButton href="/sign-in" size="lg">
      Go to sign-in
    </LinkButton>
  </AuthCard>
);
