import { randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { Readable } from "node:stream";
import { recordActivity } from "@/lib/accounts/record-activity";
import type { Context, Download } from "@/lib/core/api/operation";
import { databaseUrl } from "@/lib/core/db/client";
import { env } from "@/lib/core/env";
import { archiveName } from "./archive";
import { writeBackup } from "./write-backup";

export const BACKUP_DOWNLOADED = "backup.downloaded";

/** By way of a file, because a slow reader must not keep a transaction open. */
export async function downloadBackup({ actor }: Context): Promise<Download> {
  const file = path.join(env.dataDir(), "backups", `download-${randomUUID()}`);
  await writeBackup(databaseUrl(), file);
  try {
    await recordActivity(actor, { type: BACKUP_DOWNLOADED, summary: "downloaded a backup of the board" });
    const body = Readable.toWeb((await fs.open(file)).createReadStream()) as ReadableStream<Uint8Array>;
    return { name: archiveName(), type: "application/gzip", body };
  } finally {
    // The open handle keeps the content until the download ends, however it ends.
    await fs.rm(file);
  }
}
