import { createHash, randomBytes, timingSafeEqual } from "node:crypto";

/** Tokens are random and long, so a fast hash protects them as well as a slow one would. */
export const hashToken = (token: string) => createHash("sha256").update(token).digest("hex");

/** A token to show once, and the hash to store. */
export function newToken(prefix = ""): { token: string; hash: string } {
  const token = prefix + randomBytes(24).toString("hex");
  return { token, hash: hashToken(token) };
}

export const isSameSecret = (a: string, b: string) =>
  timingSafeEqual(Buffer.from(hashToken(a)), Buffer.from(hashToken(b)));
