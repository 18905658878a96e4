import { db } from "@/lib/core/db/client";
import { deriveKey } from "./secret";

/** The set-up code is the same in every process and after a restart. It is useless once there is an owner. */
export const setupCode = () =>
  deriveKey("setup")
    .toString("hex", 0, 12)
    .replace(/.{4}(?!$)/g, "$&-");

export const hasOwner = async () =>
  (await db().user.count({ where: { role: "owner", removedAt: null } })) > 0;

/** The link that creates the owner's account, or null once there is one. */
export async function setupLink(baseUrl: string): Promise<string | null> {
  return (await hasOwner()) ? null : new URL(`/setup?code=${setupCode()}`, baseUrl).href;
}
