import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { deriveKey } from "./secret";

const CIPHER = "aes-256-gcm";
const VERSION = "v1";

/** Encrypts a secret for the database, under a key that is kept outside it. */
export function seal(text: string): string {
  const iv = randomBytes(12);
  const cipher = createCipheriv(CIPHER, deriveKey("seal"), iv);
  const data = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return [VERSION, ...[iv, cipher.getAuthTag(), data].map((part) => part.toString("base64url"))].join(".");
}

/** Null if it was sealed under another key, as after a restore without the key: ask for the secret again. */
export function unseal(sealed: string): string | null {
  const key = deriveKey("seal");
  const [version, ...parts] = sealed.split(".");
  const [iv, tag, data] = parts.map((part) => Buffer.from(part, "base64url"));
  if (version !== VERSION || !iv || !tag || !data) return null;
  try {
    const decipher = createDecipheriv(CIPHER, key, iv, { authTagLength: 16 }).setAuthTag(tag);
    return Buffer.concat([decipher.update(data), decipher.final()]).toString("utf8");
  } catch {
    return null;
  }
}
