import { hkdfSync } from "node:crypto";
import { env } from "@/lib/core/env";

/** A key for one purpose, so that no two uses of SWARMBOARD_SECRET can be played against each other. */
export function deriveKey(
  purpose: "fingerprint" | "seal" | "session" | "setup" | "reset" | "cookie-name" | "brief",
): Buffer {
  return Buffer.from(hkdfSync("sha256", env.secret(), "swarmboard", purpose, 32));
}
