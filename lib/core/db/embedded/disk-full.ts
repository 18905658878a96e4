import { freeBytes } from "@/lib/core/disk";
import { env } from "@/lib/core/env";
import { isBridgeUrl } from "./address";

/** The least free space: the size of one file of the write-ahead log. */
const LEAST_BYTES = 16 * 2 ** 20;

/** A database that cannot write its log stops at once, and then cannot say why. */
export const isEmbeddedDiskFull = () =>
  isBridgeUrl(env.databaseUrl() ?? "") && freeBytes(env.dataDir()) < LEAST_BYTES;
