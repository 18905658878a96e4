import { keyFingerprint } from "./backup/key-fingerprint";
import { readSetting, writeSetting } from "@/lib/core/db/settings";
import { log } from "@/lib/core/log";

const key = "key.fingerprint";

/** Machines that were not given one key each make their own, and then cannot read each other's secrets. */
export async function warnOfOtherKey(): Promise<void> {
  const value = keyFingerprint() ?? "";
  const last = await readSetting(key);
  if (last === value) return;
  if (last !== undefined)
    log.warn(
      "This database was last used with another encryption key, so its sessions and stored secrets cannot be " +
        "read. Give every process the same SWARMBOARD_SECRET or secret.key, or enter the secrets again.",
    );
  await writeSetting(key, value);
}
