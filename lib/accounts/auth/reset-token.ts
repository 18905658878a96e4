import { createHmac } from "node:crypto";
import { z } from "zod";
import { endWithToken, type Actor } from "@/lib/core/actor";
import { deriveKey } from "./secret";
import { isSameSecret } from "./tokens";

const VALID_MS = 24 * 60 * 60 * 1000;

const claims = z.object({
  email: z.string(),
  /** The owner who asked for it; null for the command line and the admin token. */
  issuerId: z.string().nullable(),
  /** The API token with which they asked. */
  tokenId: z.string().optional(),
  issuedAt: z.number(),
});

const sign = (payload: string) =>
  createHmac("sha256", deriveKey("reset")).update(payload).digest("base64url");

/** Signed, not stored, so that a command can make one while the server holds the embedded database. */
export function resetLink(email: string, issuerId: string | null, token?: Actor["token"]) {
  const issuedAt = Date.now();
  const payload = Buffer.from(JSON.stringify({ email, issuerId, tokenId: token?.id, issuedAt })).toString(
    "base64url",
  );
  return {
    path: `/reset/${payload}.${sign(payload)}`,
    expiresAt: endWithToken({ token }, new Date(issuedAt + VALID_MS)),
  };
}

/** Null for a token that is not ours or has expired. */
export function readResetToken(token: string): z.output<typeof claims> | null {
  const [payload = "", signature = ""] = token.split(".");
  if (!isSameSecret(signature, sign(payload))) return null;
  const read = claims.parse(JSON.parse(Buffer.from(payload, "base64url").toString()));
  return Date.now() < read.issuedAt + VALID_MS ? read : null;
}
