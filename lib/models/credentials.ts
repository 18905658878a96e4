import { createPrivateKey } from "node:crypto";
import { z } from "zod";
import { seal, unseal } from "@/lib/accounts/auth/seal";
import { AppError } from "@/lib/core/errors";
import type { Credentials, ProviderKind, ServiceAccount } from "./call/types";
import { serviceUrl, type EnteredCredentials } from "./contracts";

interface Sealed {
  sealedKey: string | null;
  sealedCredentials: string | null;
}

/** Other types of key file make the server read its own files, run programs or ask its metadata service. */
const keyFile = z.object({
  type: z.literal("service_account"),
  client_email: z.string().min(1),
  private_key: z.string().refine((key) => createPrivateKey(key).asymmetricKeyType === "rsa"),
  token_uri: serviceUrl,
});

function readKeyFile(text: string): ServiceAccount {
  try {
    const file = keyFile.parse(JSON.parse(text));
    return { email: file.client_email, privateKey: file.private_key, tokenUrl: file.token_uri };
  } catch {
    // The cause is left out, because a parser's message quotes the text.
    throw new AppError("invalid", "serviceAccount: must be the whole JSON key file of a service account.");
  }
}

/** What was entered for a provider, as its row stores it. */
export function sealCredentials(kind: ProviderKind, entered: EnteredCredentials): Sealed {
  const { apiKey, accessKeys, serviceAccount } = entered;
  const refuse = (message: string) => new AppError("invalid", message);
  if (accessKeys && kind !== "bedrock") throw refuse("accessKeys: only Bedrock takes them.");
  if (accessKeys && apiKey) throw refuse("Give an API key or access keys, not both.");
  if (serviceAccount && kind !== "vertex") throw refuse("serviceAccount: only Vertex takes one.");
  if (apiKey && kind === "vertex") throw refuse("apiKey: Vertex takes a service account's key file instead.");
  const other = serviceAccount
    ? { serviceAccount: readKeyFile(serviceAccount) }
    : accessKeys && { accessKeys };
  return {
    sealedKey: apiKey ? seal(apiKey) : null,
    sealedCredentials: other ? seal(JSON.stringify(other)) : null,
  };
}

export function openCredentials(row: Sealed): Credentials & { key: "set" | "none" | "lost" } {
  const sealed = row.sealedKey ?? row.sealedCredentials;
  if (!sealed) return { key: "none" };
  const text = unseal(sealed);
  if (!text) return { key: "lost" };
  return { key: "set", ...(row.sealedKey ? { apiKey: text } : (JSON.parse(text) as Credentials)) };
}
