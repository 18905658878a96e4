import type { Client } from "@/lib/core/api/client";
import { continued, latestOf, type History, type Version } from "@/lib/projects/documents/compare-copy";
import { versionIn } from "@/lib/projects/documents/line-end-variants";
import { locationIn } from "../disk/checkout";
import type { BoardFile } from "../fetch-files";
import type { LocalFile } from "./scan-checkout";
import type { Base } from "./state";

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

export interface BoardView {
  files: Map<string, BoardFile>;
  /** Of every path that either side holds, or held at the last sync. */
  histories: Map<string, History>;
  /** Paths in a folder that their task has left on the board, with the path that they have there now. */
  movedTo: Map<string, string>;
}

/** What one pass knows, and what it has done so far. */
export interface Round extends SyncOptions {
  client: Client;
  /** Where the bases and the copies are kept. */
  folder: string;
  bases: Map<string, Base>;
  local: Map<string, LocalFile>;
  /** A path in the Unicode form that it has in the checkout. */
  spellOnDisk(path: string): string;
  board: BoardView;
  changes: Change[];
}

export const locationOf = ({ root, spellOnDisk }: Round, path: string) => locationIn(root, spellOnDisk(path));

export const boardHistory = ({ board }: Round, path: string) => board.histories.get(path) ?? [];

/** The side that `--keep` chooses in a conflict on this path. A folder stands for all that is in it. */
export const keptSide = ({ keep }: Round, path: string) =>
  keep && (!keep.paths.length || keep.paths.some((named) => `${path.normalize()}/`.startsWith(`${named}/`)))
    ? keep.side
    : undefined;

/** What both sides held when they last agreed. */
export const agreedVersion = ({ bases }: Round, path: string) => latestOf(bases.get(path)?.history ?? []);

/** The version that a file of the checkout stands for, whichever line ends it has here. */
export function localVersion(round: Round, path: string): Version {
  const hashes = round.local.get(path)?.hashes;
  const history = boardHistory(round, path);
  // The last match counts, so the board's present version comes first, and then the one last agreed on.
  const known = [
    ...(round.bases.get(path)?.history ?? []),
    ...history,
    agreedVersion(round, path),
    latestOf(history),
  ];
  return hashes ? versionIn(known, hashes) : null;
}

/** Notes that both sides now hold this version. */
export function settle(round: Round, path: string, version: Version): void {
  const [base, history] = [round.bases.get(path), boardHistory(round, path)];
  const replaced = latestOf(history);
  const nobodyElseWrote = replaced === agreedVersion(round, path);
  const undoable = new Set(nobodyElseWrote ? base?.undoable : []);
  if (nobodyElseWrote && replaced !== version) undoable.add(replaced);
  round.bases.set(path, { history: continued(history, version), undoable: [...undoable] });
}
