import { generateKeyPairSync } from "node:crypto";
import type http from "node:http";
import Provider from "oidc-provider";
import { serveLoopback } from "./loopback";

export interface Identity {
  sub: string;
  email: string;
  email_verified: boolean;
  name: string;
}

const CLIENT = { clientId: "swarmboard", clientSecret: "the-client-secret" };
const LIFETIME_SECONDS = 600;

/** A real OpenID Connect provider on loopback, at which `identity` is always the one who signs in. */
export async function startOidcServer(redirectUri: string) {
  const { server, url: issuer, close } = await serveLoopback();
  const state = { identity: undefined as Identity | undefined };

  const provider = new Provider(issuer, {
    clients: [
      { client_id: CLIENT.clientId, client_secret: CLIENT.clientSecret, redirect_uris: [redirectUri] },
    ],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...state.identity, sub }) }),
    jwks: {
      keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })],
    },
    cookies: { keys: ["a key for the provider's cookies"] },
    features: { devInteractions: { enabled: false } },
    ttl: Object.fromEntries(
      ["Interaction", "Session", "Grant", "AccessToken", "IdToken"].map((kind) => [kind, LIFETIME_SECONDS]),
    ),
  });

  async function consent(request: http.IncomingMessage, response: http.ServerResponse) {
    const accountId = state.identity?.sub;
    if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
    grant.addOIDCScope("openid email profile");
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }

  const serve = provider.callback();
  server.on(
    "request",
    (request, response) =>
      void (request.url?.startsWith("/interaction/") ? consent : serve)(request, response),
  );
  return Object.assign(state, { settings: { name: "Loopback ID", issuer, ...CLIENT }, stop: close });
}
