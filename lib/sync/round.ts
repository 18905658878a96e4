import type { Client } from "@/lib/api/client";
import { continued, latestOf, type Version } from "@/lib/documents/compare-copy";
import type { LocalFiles } from "./scan-checkout";
import type { Base } from "./state";
import type { BoardView } from "./view-board";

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
  /** Where the bases and the copies are kept. */
  folder: string;
  bases: Map<string, Base>;
  local: LocalFiles;
  board: BoardView;
  changes: Change[];
}

export const boardHistory = ({ board }: Round, path: string) => board.histories.get(path) ?? [];

/** The side that `--keep` chooses in a conflict on this path. */
export const keptSide = ({ keep }: Round, path: string) =>
  keep && (!keep.paths.length || keep.paths.includes(path)) ? keep.side : undefined;

/** What both sides held when they last agreed. */
export const agreedVersion = ({ bases }: Round, path: string) => latestOf(bases.get(path)?.history ?? []);

/** Notes that both sides now hold this version. */
export function settle(round: Round, path: string, version: Version): void {
  const [base, history] = [round.bases.get(path), boardHistory(round, path)];
  const replaced = latestOf(history);
  const nobodyElseWrote = replaced === agreedVersion(round, path);
  const undoable = new Set(nobodyElseWrote ? base?.undoable : []);
  if (nobodyElseWrote && replaced !== version) undoable.add(replaced);
  round.bases.set(path, { history: continued(history, version), undoable: [...undoable] });
}
