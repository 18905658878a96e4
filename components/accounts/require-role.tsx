import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import type { Role } from "@/lib/core/actor";
import { useCan } from "./me";

/** Says so up front, in place of a form that the server would refuse once it was filled in. */
export function RequireRole({ role, to, children }: { role: Role; to: string; children: ReactNode }) {
  if (useCan(role)) return children;
  return (
    <EmptyState icon={Lock} title="No access">
      It takes the {role} role to {to}. An owner can change your role.
    </EmptyState>
  );
}
