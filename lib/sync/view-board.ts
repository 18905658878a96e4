import { continued, latestOf, type History } from "@/lib/documents/compare-copy";
import { readHistories } from "@/lib/files/contracts";
import { listAllFiles, type BoardFile } from "@/lib/files/fetch-files";
import type { Round } from "./round";

const PATHS_PER_REQUEST = 500;

export interface BoardView {
  files: Map<string, BoardFile>;
  /** Of every path that either side holds, or held at the last sync. */
  histories: Map<string, History>;
  /** Paths in a folder that their task has left on the board, with the path that they have there now. */
  movedTo: Map<string, string>;
}

/** Lists the board's files, and asks for the history of those alone whose history the checkout does not have. */
export async function viewBoard(round: Omit<Round, "board">): Promise<BoardView> {
  const { client, project, bases, local } = round;
  const files = new Map((await listAllFiles(client, project.slug)).map((file) => [file.path, file]));
  const view: BoardView = { files, histories: new Map(), movedTo: new Map() };
  const synced = [...bases].flatMap(([path, { history }]) => (latestOf(history) ? path : []));

  const unknown = [];
  for (const path of new Set([...files.keys(), ...local.keys(), ...synced])) {
    const file = files.get(path);
    const expected = file?.revision === 1 ? [file.hash] : (bases.get(path)?.history ?? []);
    if (file?.revision === expected.length && file.hash === latestOf(expected))
      view.histories.set(path, expected);
    else unknown.push(path);
  }
  for (let at = 0; at < unknown.length; at += PATHS_PER_REQUEST) {
    const paths = unknown.slice(at, at + PATHS_PER_REQUEST);
    const { items } = await client.call(readHistories, { project: project.slug, paths });
    for (const { path, history, movedTo } of items) {
      view.histories.set(path, movedTo ? continued(history, null) : history);
      if (movedTo) view.movedTo.set(path, movedTo);
    }
  }
  return view;
}
