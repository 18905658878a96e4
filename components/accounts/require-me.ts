import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { actorOf, type Actor } from "@/lib/core/actor";
import { signedInUser } from "@/lib/accounts/auth/session";
import { hasOwner } from "@/lib/accounts/auth/setup";
import type { Me } from "@/lib/accounts/contracts";
import { PATH_HEADER, signInPath } from "@/lib/accounts/paths";
import { describeActor } from "@/lib/accounts/profile";

/**
 * For server components: sends a stranger to set-up or sign-in. Next.js can render a page without its layout,
 * so a page that reads data on the server calls this itself.
 */
export const requireActor = cache(async (): Promise<Actor> => {
  const request = await headers();
  const user = await signedInUser(request);
  if (user) return actorOf(user);
  redirect((await hasOwner()) ? signInPath(request.get(PATH_HEADER)) : "/setup");
});

export const requireMe = async (): Promise<Me> => describeActor(await requireActor());
