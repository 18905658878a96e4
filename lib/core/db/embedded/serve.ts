import type { PGlite } from "@electric-sql/pglite";
import { bridgeUrl } from "./address";
import { startBridge } from "./bridge";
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

/**
 * Runs a batch of protocol messages and returns the reply. PGlite's own call for this also parses every row
 * and keeps it for ever. The streaming one does neither, and has finished by the time it returns its promise.
 */
function execute(pglite: PGlite, batch: Uint8Array): Buffer {
  const chunks: Buffer[] = [];
  void pglite.execProtocolRawStream(batch, {
    syncToFs: false,
    onRawData: (bytes) => void chunks.push(Buffer.from(bytes)),
  });
  return Buffer.concat(chunks);
}
