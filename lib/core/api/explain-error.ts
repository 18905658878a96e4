import { isEmbeddedDiskFull } from "../db/embedded/disk-full";
import { AppError, isAppError, messageOf } from "../errors";
import { log } from "../log";

const DISK_FULL = /ENOSPC|No space left|\b53100\b/i;

/** Signs of a lost database. The socket, Prisma, PostgreSQL and the driver each word it differently. */
const DATABASE_GONE = [
  /ECONNREFUSED|ECONNRESET|EPIPE|EHOSTUNREACH|ETIMEDOUT|\.s\.PGSQL/,
  /\bP10(01|02|08|17)\b|Can't reach database|DatabaseNotReachable|closed the connection/,
  /\b57P0[123]\b/,
  /Connection terminated|ConnectionClosed|is not queryable/,
];

/** Signs that a request waited too long for its turn, or that the server has no connection to spare. */
const DATABASE_BUSY =
  /Unable to start a transaction|expired transaction|timeout exceeded when trying to connect|too many (clients|connections)|\b53300\b/i;

/** Better Auth, and Prisma when a transaction begins or commits, keep the real error in `cause`. */
function wordsOf(error: unknown, depth = 0): string {
  if (!error || depth > 4) return "";
  const { code = "", kind = "", cause } = error as { code?: string; kind?: string; cause?: unknown };
  return `${code} ${kind} ${messageOf(error)} ${wordsOf(cause, depth + 1)}`;
}

export const isDatabaseBusy = (error: unknown) => DATABASE_BUSY.test(wordsOf(error));

/** What the caller is told of an error. The cause of an unexpected one goes to the log alone. */
export function explainError(error: unknown): AppError {
  if (isAppError(error)) return error;
  log.error("A request failed", { error });
  const cause = wordsOf(error);
  const isDatabaseGone = DATABASE_GONE.some((pattern) => pattern.test(cause));
  if (DISK_FULL.test(cause) || (isDatabaseGone && isEmbeddedDiskFull()))
    return new AppError(
      "storage_full",
      "The server's disk is full. Nothing was saved; free some space and try again.",
    );
  if (isDatabaseGone)
    return new AppError("unavailable", "The database cannot be reached. Try again in a moment.");
  if (isDatabaseBusy(error))
    return new AppError("unavailable", "The database is too busy to answer. Try again in a moment.");
  return new AppError("internal", "Something went wrong on the server. Its log has the cause.");
}
