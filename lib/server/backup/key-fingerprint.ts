import { deriveKey } from "@/lib/accounts/auth/secret";

/** Null when this process has no key, as when a backup is taken from another machine. */
export const keyFingerprint = () =>
  process.env.SWARMBOARD_SECRET ? deriveKey("fingerprint").toString("hex", 0, 8) : null;
