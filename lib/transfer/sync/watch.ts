import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@/lib/core/api/client";
import { isAppError } from "@/lib/core/errors";
import { getFilesVersion } from "@/lib/projects/documents/contracts";
import type { Change, SyncOptions } from "./round";
import { fingerprintOf, scanCheckout } from "./scan-checkout";
import { syncOnce } from "./sync-once";

interface WatchOptions extends SyncOptions {
  signal: AbortSignal;
  onChanges(changes: Change[]): void;
  /** Told once when the board goes away; the watch waits for it to come back. */
  onOutage(error: Error): void;
  intervalMs?: number;
}

/**
 * Polls both sides, which works on every file system and through every proxy. A pass starts only once the
 * checkout has looked the same twice, so that it never catches an editor or git halfway.
 */
export async function watch(client: Client, options: WatchOptions): Promise<void> {
  const { root, project, signal, intervalMs = 1000 } = options;
  let files = await scanCheckout(root);
  let synced = "";
  let reachable = true;
  while (!signal.aborted) {
    const before = fingerprintOf(files);
    files = await scanCheckout(root, files);
    try {
      const { version } = await client.call(getFilesVersion, { project: project.slug });
      if (fingerprintOf(files) === before && synced !== before + version) {
        options.onChanges(await syncOnce(client, files, options));
        synced = before + version;
      }
      reachable = true;
    } catch (error) {
      if (!isAppError(error, "unavailable")) throw error;
      if (reachable) options.onOutage(error);
      reachable = false;
    }
    await sleep(intervalMs, null, { signal }).catch(() => {});
  }
}
