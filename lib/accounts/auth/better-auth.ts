import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth, type BetterAuthOptions } from "better-auth/minimal";
import { db } from "@/lib/core/db/client";
import { log } from "@/lib/core/log";
import { processWide } from "@/lib/core/process-wide";
import { deriveKey } from "./secret";

const SESSION_DAYS = 30;

/** Browsers share cookies among the ports of a host, so each board names its own. */
export const cookiePrefix = () => `swarmboard-${deriveKey("cookie-name").toString("hex", 0, 4)}`;

/** Follows the open transaction, like every other query. */
const ambientDb = new Proxy({}, { get: (_, key) => Reflect.get(db(), key) });

/** Better Auth checks passwords and keeps sessions. It never creates an account: see lib/accounts. */
export function createAuth(
  options: Pick<BetterAuthOptions, "baseURL" | "plugins" | "account" | "databaseHooks">,
) {
  return betterAuth({
    secret: deriveKey("session").toString("base64url"),
    database: prismaAdapter(ambientDb, { provider: "postgresql" }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    session: { expiresIn: SESSION_DAYS * 24 * 60 * 60, disableSessionRefresh: true },
    advanced: {
      cookiePrefix: cookiePrefix(),
      // One board may be reached both over HTTPS and on loopback, so Secure is added response by response.
      useSecureCookies: false,
      ipAddress: { disableIpTracking: true },
    },
    onAPIError: { errorURL: "/sign-in" },
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    logger: {
      level: "error",
      log: (_, message, ...details: unknown[]) => log.warn(`Sign-in: ${message}`, { details }),
    },
    ...options,
  });
}

/** For passwords and sessions, where the board's address plays no part. */
export const auth = () =>
  processWide(`auth.${cookiePrefix()}`, () => createAuth({ baseURL: "http://localhost" }));
