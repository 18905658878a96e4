import { isAPIError } from "better-auth/api";
import { recordActivity } from "../record-activity";
import { auth } from "../auth/better-auth";
import { AppError } from "@/lib/core/errors";
import { limitGuesses } from "./rate-limit";
import type { AuthRequests } from "./requests";

/** Returns the headers that set the session's cookie. */
export async function startSession(body: AuthRequests["sign-in"], refusal = "Wrong e-mail or password.") {
  try {
    return await auth().api.signInEmail({ body, returnHeaders: true });
  } catch (error) {
    throw isAPIError(error) && error.statusCode < 500 ? new AppError("unauthenticated", refusal) : error;
  }
}

export async function signIn(credentials: AuthRequests["sign-in"], request: Headers): Promise<Headers> {
  const { headers, response } = await limitGuesses(credentials.email, request, () =>
    startSession(credentials),
  );
  await recordSignIn(response.user, "a password");
  return headers;
}

export const recordSignIn = ({ id, name }: { id: string; name: string }, means: string) =>
  recordActivity({ userId: id, name }, { type: "member.signed_in", summary: `signed in with ${means}` });
