import { bridgeUrl } from "./address";
import { startBridge } from "./bridge";
import { execute } from "./execute";
import { exitOnCrash } from "./exit-on-crash";
import { lockDataFolder } from "./lock";
import { openPglite } from "./open";
import { withStatementCache } from "./statement-cache";
import { startUpkeep } from "./upkeep";

interface Options {
  dataDir: string;
  socketDir: string;
  idleInTransactionMs?: number;
  upkeepMs?: number;
}

/** Serves the data folder's database from this process, which each query blocks. Returns the way to close. */
export async function serveDatabase({
  dataDir,
  socketDir,
  idleInTransactionMs = 30_000,
  upkeepMs = 5000,
}: Options): Promise<() => Promise<void>> {
  const url = bridgeUrl(socketDir);
  const unlock = await lockDataFolder(dataDir, url);
  const pglite = await openPglite(dataDir).catch((error: unknown) => {
    unlock();
    throw error;
  });
  exitOnCrash(pglite);
  const closeBridge = await startBridge(socketDir, {
    execute: withStatementCache((batch) => execute(pglite, batch)),
    idleInTransactionMs,
  });
  const stopUpkeep = startUpkeep(url, upkeepMs);
  return async () => {
    closeBridge();
    await stopUpkeep();
    await pglite.close();
    unlock();
  };
}
