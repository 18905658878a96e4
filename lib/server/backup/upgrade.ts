import path from "node:path";
import { withConnection } from "@/lib/core/db/connect";
import { migrate } from "@/lib/core/db/migrate";
import { appliedMigrations, pendingMigrations } from "@/lib/core/db/migration-history";
import { readMigrations } from "@/lib/core/db/migrations";
import { env } from "@/lib/core/env";
import { messageOf } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { archiveName } from "./archive";
import { writeBackup } from "./write-backup";

const UPGRADE_LOCK = 7_731_003;

/** Migrates, after backing up whatever an earlier release left. Servers that start together take turns. */
export function upgrade(url: string, migrations = readMigrations()): Promise<void> {
  return withConnection(url, async (client) => {
    await client.query("SELECT pg_advisory_lock($1)", [UPGRADE_LOCK]);
    const applied = await appliedMigrations(client);
    if (pendingMigrations(applied, migrations).length && applied.length) await backUp(url);
    await migrate(url, migrations);
    await client.query("SELECT pg_advisory_unlock($1)", [UPGRADE_LOCK]);
  });
}

async function backUp(url: string): Promise<void> {
  const file = path.join(env.dataDir(), "backups", archiveName("before-upgrade"));
  log.info("Backing up before the database is upgraded", { file });
  await writeBackup(url, file).catch((cause: unknown) => {
    throw new Error(
      `The database was not upgraded, because ${file} could not be written: ${messageOf(cause)}`,
      {
        cause,
      },
    );
  });
}
