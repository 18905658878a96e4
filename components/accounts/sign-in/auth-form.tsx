"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { AuthRequests } from "@/lib/accounts/sign-in/requests";
import { callAuth } from "../auth-client";

interface AuthFormProps {
  route: keyof AuthRequests;
  submitLabel: string;
  /** Where to go on success, unless the server names a place. */
  next?: string;
  secondary?: boolean;
  /** Controls named after the fields of the route's request. */
  children: ReactNode;
}

/** The fields are uncontrolled, so that nothing typed or filled in before the page's scripts load is lost. */
export function AuthForm({ route, submitLabel, next = "/", secondary, children }: AuthFormProps) {
  const hydrated = useHydrated();
  const submit = useMutation({
    mutationFn: (form: FormData) => callAuth(route, Object.fromEntries(form) as AuthRequests[typeof route]),
    onSuccess: ({ url }) => location.assign(url ?? next),
  });
  return (
    <form
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        submit.mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      {submit.error && <Callout tone="danger">{submit.error.message}</Callout>}
      <Button
        type="submit"
        variant={secondary ? "secondary" : "primary"}
        size="lg"
        disabled={!hydrated}
        loading={submit.isPending}
      >
        {submitLabel}
      </Button>
    </form>
  );
}
