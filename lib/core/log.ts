import { env } from "./env";

const LEVELS = ["debug", "info", "warn", "error"] as const;
const SECRET_FIELD = /password|secret|authorization|cookie|api[-_]?key|token$/i;
const SECRET_VARIABLE = /(_KEY|_SECRET|_TOKEN|PASSWORD)$/;
const HIDDEN = "[hidden]";

type Level = (typeof LEVELS)[number];
type Fields = Record<string, unknown>;

/** Without the environment's secrets, bearer tokens or the passwords in addresses. */
export function hideSecrets(text: string): string {
  let safe = text
    .replace(/(:\/\/[^\s:/@]*:)[^\s/]+@/g, `$1${HIDDEN}@`)
    .replace(/(Bearer )\S+/g, `$1${HIDDEN}`);
  for (const [name, value] of Object.entries(process.env))
    if (value && value.length >= 8 && SECRET_VARIABLE.test(name)) safe = safe.replaceAll(value, HIDDEN);
  return safe;
}

/** Of an error only these parts are kept: libraries attach whole requests, headers included, to theirs. */
function loggable(value: unknown, depth = 0): unknown {
  if (typeof value === "string") return hideSecrets(value);
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  if (depth > 5) return "…";
  if (Array.isArray(value)) return value.map((item) => loggable(item, depth + 1));
  const fields =
    value instanceof Error
      ? {
          message: value.message,
          code: (value as NodeJS.ErrnoException).code,
          stack: value.stack,
          cause: value.cause,
        }
      : value;
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [
      key,
      SECRET_FIELD.test(key) ? HIDDEN : loggable(field, depth + 1),
    ]),
  );
}

const writer =
  (level: Level) =>
  (message: string, fields: Fields = {}): void => {
    if (LEVELS.indexOf(level) < LEVELS.indexOf(env.logLevel())) return;
    const time = new Date().toISOString();
    const details = loggable(fields) as Fields;
    const line = process.stderr.isTTY
      ? `${time.slice(11, 19)} ${level} ${hideSecrets(message)} ${Object.keys(details).length ? JSON.stringify(details) : ""}`
      : JSON.stringify({ time, level, pid: process.pid, message: hideSecrets(message), ...details });
    process.stderr.write(`${line}\n`);
  };

/** One line on standard error: JSON, unless a person is reading it on a terminal. */
export const log = {
  debug: writer("debug"),
  info: writer("info"),
  warn: writer("warn"),
  error: writer("error"),
};
