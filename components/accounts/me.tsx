"use client";

import { createContext, use, useEffect, type ReactNode } from "react";
import { useOperation } from "@/components/core/hooks";
import { hasRole, type Role } from "@/lib/core/actor";
import { isAppError } from "@/lib/core/errors";
import { getMe, type Me } from "@/lib/accounts/contracts";
import { signInPath } from "@/lib/accounts/paths";

const MeContext = createContext<Me | null>(null);

/** Keeps the signed-in person current, and leaves for the sign-in page when their session has ended. */
export function MeProvider({ me, children }: { me: Me; children: ReactNode }) {
  const { data = me, error } = useOperation(getMe, {}, { initialData: me });
  const signedOut = isAppError(error, "unauthenticated");
  useEffect(() => {
    if (signedOut) location.assign(signInPath(location.pathname + location.search));
  }, [signedOut]);
  // Someone else has signed in, in another tab. What this page has fetched, and holds as typed, is not theirs.
  const isSomeoneElse = data.id !== me.id;
  useEffect(() => {
    if (isSomeoneElse) location.reload();
  }, [isSomeoneElse]);
  if (isSomeoneElse) return null;
  return <MeContext value={data}>{children}</MeContext>;
}

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe needs a MeProvider above it.");
  return me;
}

/** Whether the signed-in person has at least this role. For hiding controls; the server does the refusing. */
export const useCan = (role: Role) => hasRole(useMe(), role);
