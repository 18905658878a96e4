import { AppError } from "@/lib/core/errors";
import { formatNumber } from "@/lib/core/text";
import { SOURCE_LIMITS } from "./formats";

// Each message follows the file's name: "report.pdf" + " is empty."

export const unreadable = (cause: string) => new AppError("invalid", cause);

export const locked = () => unreadable("is locked with a password. Save a copy without it, and add that.");

export const damaged = () => unreadable("is damaged or incomplete. Save or download it again.");

const megabytes = (bytes: number) => `${Math.round(bytes / 2 ** 20)} MB`;

const LIMIT_CAUSES = {
  bytes: `is larger than ${megabytes(SOURCE_LIMITS.bytes)}`,
  pages: `has more than ${formatNumber(SOURCE_LIMITS.pages)} pages`,
  unpackedBytes: `unpacks to more than ${megabytes(SOURCE_LIMITS.unpackedBytes)}`,
  unpackedWordBytes: `unpacks to more than ${megabytes(SOURCE_LIMITS.unpackedWordBytes)}`,
  htmlElements: `has more than ${formatNumber(SOURCE_LIMITS.htmlElements)} elements`,
  htmlDepth: `nests its elements more than ${formatNumber(SOURCE_LIMITS.htmlDepth)} deep`,
  textBytes: `has more than ${megabytes(SOURCE_LIMITS.textBytes)} of text`,
};

export function checkLimit(limit: keyof typeof LIMIT_CAUSES, amount: number): void {
  if (amount > SOURCE_LIMITS[limit])
    throw new AppError("too_large", `${LIMIT_CAUSES[limit]}, the limit for a source. Split it into parts.`);
}

export const withName = (name: string, { code, message }: AppError) =>
  new AppError(code, `${name} ${message}`);
