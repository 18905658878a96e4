import { setupLink } from "@/lib/accounts/auth/setup";
import { readSetting, writeSetting } from "@/lib/core/db/settings";
import { log } from "@/lib/core/log";
import { keyFingerprint } from "./backup/key-fingerprint";
import { upgrade } from "./backup/upgrade";
import { databaseUrl } from "@/lib/core/db/client";
import { env } from "@/lib/core/env";
import { answerParent } from "@/lib/core/processes/run-as-child";
import { bootstrap } from "./bootstrap";

// In a process of its own, so that the supervisor does not keep all this code in memory for good.
await answerParent(async () => {
  await upgrade(databaseUrl());
  await warnOfOtherKey();
  await bootstrap();
  return setupLink(env.publicUrl());
});

/** Machines that were not given one key each make their own, and then cannot read each other's secrets. */
async function warnOfOtherKey(): Promise<void> {
  const key = "key.fingerprint";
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
