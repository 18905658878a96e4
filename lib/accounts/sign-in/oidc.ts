import { isAPIError } from "better-auth/api";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { createAuth } from "../auth/better-auth";
import { db } from "@/lib/core/db/client";
import { env } from "@/lib/core/env";
import { AppError } from "@/lib/core/errors";
import { acceptInvitationOf } from "../accept-invitation";
import { DISCOVERY_PATH, loadOidcProvider, OIDC_PROVIDER } from "../oidc-provider";
import { localPath } from "../paths";
import { recordSignIn } from "./password";

const WITHOUT_TOKENS = { accessToken: null, refreshToken: null, idToken: null };

/** Made for each request, so that it follows the settings. */
async function oidcAuth() {
  const provider = await loadOidcProvider();
  if (!provider) throw new AppError("not_found", "No OpenID Connect provider is set up.");
  const { name, issuer, clientId, clientSecret, authentication, trustEmails } = provider;

  const plugin = genericOAuth({
    config: [
      {
        providerId: OIDC_PROVIDER,
        discoveryUrl: issuer + DISCOVERY_PATH,
        clientId,
        ...(clientSecret && { clientSecret, authentication }),
        scopes: ["openid", "email", "profile"],
        requireIdTokenVerification: true,
        disableSignUp: true,
        // Runs once the provider's answer is verified, and just before the address is matched to an account.
        async mapProfileToUser(profile) {
          const emailVerified = trustEmails || profile.emailVerified;
          if (emailVerified && profile.email)
            await acceptInvitationOf(profile.email.toLowerCase(), profile.name);
          return { emailVerified };
        },
      },
    ],
  });

  return createAuth({
    baseURL: env.publicUrl(),
    plugins: [plugin],
    account: { updateAccountOnSignIn: false },
    databaseHooks: {
      // Nothing is ever asked of the provider later, so its tokens are not worth the risk of keeping.
      account: { create: { before: async () => ({ data: WITHOUT_TOKENS }) } },
      session: {
        create: {
          after: async ({ userId }) =>
            recordSignIn(await db().user.findUniqueOrThrow({ where: { id: userId } }), name),
        },
      },
    },
  });
}

/** Returns the provider's address to send the browser to, and the cookie that ties the answer to that browser. */
export async function startOidcSignIn(next: string | undefined) {
  const auth = await oidcAuth();
  try {
    const { headers, response } = await auth.api.signInSocial({
      body: { provider: OIDC_PROVIDER, callbackURL: localPath(next), disableRedirect: true },
      returnHeaders: true,
    });
    return { headers, url: response.url };
  } catch (error) {
    throw isAPIError(error) ? new AppError("upstream", "The sign-in provider cannot be reached.") : error;
  }
}

export const finishOidcSignIn = async (request: Request) => (await oidcAuth()).handler(request);
