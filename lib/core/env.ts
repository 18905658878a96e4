import path from "node:path";
import envPaths from "env-paths";
import ipaddr from "ipaddr.js";
import { z } from "zod";
import { AppError } from "./errors";

const secret = z
  .string()
  .min(32, "must be at least 32 characters long, such as `openssl rand -hex 32` prints");
const folder = z.string().transform((value) => path.resolve(value));
const seconds = "must be a number of seconds, at most 86400";
const wholeNumber = "must be a whole number from 1 to 1000";

const proxies = "must list addresses or ranges, such as 127.0.0.1,10.0.0.0/8";
const addressRange = z
  .union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], proxies)
  .transform((text) =>
    ipaddr.parseCIDR(text.includes("/") ? text : `${text}/${text.includes(":") ? 128 : 32}`),
  );

/** Read on every use, so that importing a module never depends on the environment. Blank means unset. */
function setting<T>(name: string, schema: z.ZodType<T>): () => T {
  return () => {
    const result = schema.safeParse(process.env[name]?.trim() || undefined);
    if (result.success) return result.data;
    throw new AppError("invalid", `${name} ${result.error.issues[0]?.message}.`);
  };
}

/** The server's settings. `serve` and `worker` fill in the address, the secret and the folders. */
export const env = {
  databaseUrl: setting(
    "DATABASE_URL",
    z
      .string()
      .regex(/^postgres(ql)?:\/\//, "must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE")
      .optional(),
  ),
  adminToken: setting(
    "SWARMBOARD_ADMIN_TOKEN",
    secret.regex(/^[\x21-\x7e]+$/, "must be ASCII without spaces").optional(),
  ),
  /** Signs sessions and encrypts stored keys. It never enters the database. */
  secret: setting("SWARMBOARD_SECRET", z.string("is not set").pipe(secret)),
  /** The origin at which people reach the board, without a trailing slash. By default, where it listens. */
  publicUrl: setting(
    "SWARMBOARD_PUBLIC_URL",
    z
      .url({
        protocol: /^https?$/,
        error: "must be an address such as https://board.example.com",
        abort: true,
      })
      .refine(
        (url) => new URL(url).pathname === "/",
        "must have no path: give the board a host name of its own",
      )
      .transform((url) => new URL(url).origin)
      .default(() => process.env.SWARMBOARD_LOCAL_URL ?? "http://127.0.0.1:3000"),
  ),
  /** The reverse proxies whose forwarded headers count. */
  trustedProxies: setting(
    "SWARMBOARD_TRUSTED_PROXIES",
    z
      .string()
      .default("")
      .transform((list): string[] => list.match(/[^\s,]+/g) ?? [])
      .pipe(z.array(addressRange)),
  ),
  dataDir: setting(
    "SWARMBOARD_DATA",
    folder.default(() => envPaths("swarmboard", { suffix: "" }).data),
  ),
  /** Where package.json, prisma/migrations and example are. */
  packageRoot: setting(
    "SWARMBOARD_ROOT",
    folder.default(() => process.cwd()),
  ),
  /** How many stages and judges' calls one worker runs at once. */
  concurrency: setting(
    "SWARMBOARD_CONCURRENCY",
    z.coerce.number(wholeNumber).int(wholeNumber).min(1, wholeNumber).max(1000, wholeNumber).default(32),
  ),
  /** How long a model may send nothing before its call is given up. */
  stallSeconds: setting(
    "SWARMBOARD_STALL_SECONDS",
    z.coerce.number(seconds).positive(seconds).max(86_400, seconds).default(240),
  ),
  logLevel: setting(
    "SWARMBOARD_LOG_LEVEL",
    z.enum(["debug", "info", "warn", "error"], "must be debug, info, warn or error").default("info"),
  ),
};

/** Refuses a bad setting at the start, not when it is first needed. */
export const checkEnv = () => Object.values(env).forEach((read) => read());
