import type { Client } from "@/lib/api/client";
import type { BoardFile } from "@/lib/files/fetch-files";
import type { Hashes } from "./plan-sync";

export interface SyncOptions {
  root: string;
  project: { id: string; slug: string };
  /** Settles conflicts for one side: those on `paths`, or all. */
  keep?: { side: "local" | "board"; paths: string[] };
  confirm(question: string): Promise<boolean>;
}

export interface Change {
  path: string;
  outcome:
    "pushed" | "pulled" | "deleted on the board" | "deleted here" | "moved" | "conflict" | "not synced";
  detail?: string;
}

/** What one pass knows, and what it has done so far. */
export interface Round extends SyncOptions {
  client: Client;
  /** Where the base and the copies are kept. */
  folder: string;
  base: Hashes;
  board: Map<string, BoardFile>;
  changes: Change[];
}

/** Notes that both sides now hold this, or no such file. */
export function settle({ base }: Round, path: string, hash: string | undefined): void {
  if (hash) base.set(path, hash);
  else base.delete(path);
}
