import { createPrivateKey } from "node:crypto";
import { SignJWT } from "jose";
import { z } from "zod";
import { askProvider } from "../listing/ask-provider";
import { ModelError } from "../model-error";
import type { Connection, ServiceAccount } from "../types";

const RENEW_EARLY_MS = 5 * 60_000;

const grant = z.object({ access_token: z.string(), expires_in: z.number() });

const tokens = new Map<string, { token: string; renewAt: number }>();

/**
 * A token for the provider's service account; each lasts an hour. Google's own library is not used, because it
 * falls back on the server's identity, and its requests would not go through `modelFetch`.
 */
export async function googleToken(connection: Connection): Promise<string> {
  const { id, serviceAccount } = connection;
  if (!serviceAccount) throw new ModelError(`${id} has no service account. Add one in Settings → Models.`);
  const key = JSON.stringify(serviceAccount);
  const held = tokens.get(key);
  if (held && Date.now() < held.renewAt) return held.token;

  const body = new URLSearchParams({
    grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer",
    assertion: await assertionOf(serviceAccount),
  });
  const granted = await askProvider(connection, serviceAccount.tokenUrl, grant, {
    method: "POST",
    body,
  }).catch((error: unknown) => {
    if (!(error instanceof ModelError) || error.retry) throw error;
    throw new ModelError(`Google gave no token for the service account of ${id}. ${error.message}`);
  });
  const renewAt = Date.now() + granted.expires_in * 1000 - RENEW_EARLY_MS;
  tokens.set(key, { token: granted.access_token, renewAt });
  return granted.access_token;
}

const assertionOf = ({ email, privateKey, tokenUrl }: ServiceAccount) =>
  new SignJWT({ scope: "https://www.googleapis.com/auth/cloud-platform" })
    .setProtectedHeader({ alg: "RS256", typ: "JWT" })
    .setIssuer(email)
    .setAudience(tokenUrl)
    .setIssuedAt()
    .setExpirationTime("10m")
    .sign(createPrivateKey(privateKey));
