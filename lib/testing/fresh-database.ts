import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { withConnection } from "@/lib/core/db/connect";
import { startEmbeddedDatabase, type Database } from "@/lib/core/db/embedded/start";
import { migrate } from "@/lib/core/db/migrate";
import { readMigrations } from "@/lib/core/db/migrations";
import { env } from "@/lib/core/env";
import { createServerDatabase } from "./server-database";
import { removeFolder, temporaryFolder } from "./temporary-folder";

const TEMPLATE_LOCK = 7_731_002;

const schemaHash = () =>
  createHash("sha256").update(JSON.stringify(readMigrations())).digest("hex").slice(0, 12);

/** A migrated database, gone after `stop`: on the server at TEST_DATABASE_URL if that is set, else embedded. */
export async function freshDatabase(): Promise<Database> {
  const server = process.env.TEST_DATABASE_URL;
  return server ? freshServerDatabase(server) : embeddedIn(await freshDataFolder());
}

async function embeddedIn(dataDir: string): Promise<Database> {
  const { url, stop } = await startEmbeddedDatabase(dataDir);
  return { url, stop: () => stop().then(() => removeFolder(dataDir)) };
}

/** A temporary data folder that holds a database. Copying one is much quicker than making one. */
export async function freshDataFolder({ migrated = true } = {}): Promise<string> {
  const dataDir = temporaryFolder(inMemory());
  fs.cpSync(await templateFolder(migrated), dataDir, { recursive: true });
  return dataDir;
}

/** Every commit waits for the disk, so a folder in memory is used where Linux has one with room. */
function inMemory(): string | undefined {
  const room = fs.existsSync("/dev/shm") && fs.statfsSync("/dev/shm");
  return room && room.bavail * room.bsize > 2 ** 31 ? "/dev/shm" : undefined;
}

async function templateFolder(migrated: boolean): Promise<string> {
  const name = `${schemaHash()}${migrated ? "" : "-unmigrated"}`;
  const template = path.join(env.packageRoot(), ".cache", "test-data", name);
  if (fs.existsSync(template)) return template;
  const draft = `${template}.${process.pid}`;
  try {
    if (migrated) fs.cpSync(await templateFolder(false), draft, { recursive: true });
    const { url, stop } = await startEmbeddedDatabase(draft);
    await (migrated ? migrate(url).finally(stop) : stop());
    fs.renameSync(draft, template);
  } catch (error) {
    removeFolder(draft);
    // Another test file may have made it meanwhile.
    if (!fs.existsSync(template)) throw error;
  }
  return template;
}

async function freshServerDatabase(server: string): Promise<Database> {
  const template = `swarmboard_template_${schemaHash()}`;
  await withConnection(server, async (client) => {
    await client.query("SELECT pg_advisory_lock($1)", [TEMPLATE_LOCK]);
    const { rowCount } = await client.query("SELECT 1 FROM pg_database WHERE datname = $1", [template]);
    if (rowCount) return;
    const draft = await createServerDatabase(server);
    await migrate(draft.url);
    await client.query(`ALTER DATABASE ${new URL(draft.url).pathname.slice(1)} RENAME TO ${template}`);
  });
  return createServerDatabase(server, template);
}

/** One that has never been migrated. */
export async function emptyDatabase(): Promise<Database> {
  const server = process.env.TEST_DATABASE_URL;
  return server ? createServerDatabase(server) : embeddedIn(await freshDataFolder({ migrated: false }));
}
