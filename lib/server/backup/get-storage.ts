import type { ResultOf } from "@/lib/core/api/contract";
import { secretFile, storedSecret } from "@/lib/accounts/auth/secret-file";
import { databaseUrl, db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { isBridgeUrl } from "@/lib/core/db/embedded/address";
import { env } from "@/lib/core/env";
import { countLiveWorkers } from "@/lib/core/jobs/heartbeat";
import manifest from "@/package.json";
import type * as contracts from "./contracts";
import { BACKUP_DOWNLOADED } from "./download-backup";

export async function getStorage(): Promise<ResultOf<typeof contracts.getStorage>> {
  const dataFolder = env.dataDir();
  const [size] = await query<{ bytes: number }>`
    SELECT pg_database_size(current_database())::float AS bytes`;
  const last = await db().activity.findFirst({ where: { type: BACKUP_DOWNLOADED }, orderBy: { id: "desc" } });
  return {
    database: isBridgeUrl(databaseUrl()) ? "embedded" : "postgresql",
    bytes: size?.bytes ?? 0,
    dataFolder,
    keyFile: storedSecret(dataFolder) === env.secret() ? secretFile(dataFolder) : null,
    workers: await countLiveWorkers(),
    release: manifest.version,
    lastDownload: last && { by: last.actorName, at: last.createdAt },
  };
}
