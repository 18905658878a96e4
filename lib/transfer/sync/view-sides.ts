import { continued, latestOf } from "@/lib/projects/documents/compare-copy";
import { readHistories } from "../contracts";
import { listAllFiles } from "../fetch-files";
import { spellingOf } from "@/lib/projects/documents/spelling";
import type { BoardView, Round } from "./round";
import type { Scan } from "./scan-checkout";

const PATHS_PER_REQUEST = 500;

type Start = Pick<Round, "client" | "project" | "bases">;

/** Both sides, with the checkout's files under the board's spelling of their names. */
export async function viewSides(start: Start, scan: Scan) {
  const listed = await listAllFiles(start.client, start.project.slug);
  const files = new Map(listed.map((file) => [file.path, file]));
  const synced = [...start.bases].flatMap(([path, { history }]) => (latestOf(history) ? path : []));
  const spell = spellingOf([...synced, ...files.keys()]);
  const local = new Map(scan.files.map((file) => [spell(file.path), { ...file, path: spell(file.path) }]));
  return {
    local,
    spellOnDisk: spellingOf(scan.files.map(({ originalPath }) => originalPath)),
    board: await viewBoard(start, files, new Set([...files.keys(), ...local.keys(), ...synced])),
  };
}

/** Asks for the history of those paths alone whose history the checkout does not have. */
async function viewBoard({ client, project, bases }: Start, files: BoardView["files"], paths: Set<string>) {
  const view: BoardView = { files, histories: new Map(), movedTo: new Map() };
  const unknown = [];
  for (const path of paths) {
    const file = files.get(path);
    const expected = file?.revision === 1 ? [file.hash] : (bases.get(path)?.history ?? []);
    if (file?.revision === expected.length && file.hash === latestOf(expected))
      view.histories.set(path, expected);
    else unknown.push(path);
  }
  for (let at = 0; at < unknown.length; at += PATHS_PER_REQUEST) {
    const batch = unknown.slice(at, at + PATHS_PER_REQUEST);
    const { items } = await client.call(readHistories, { project: project.slug, paths: batch });
    for (const { path, history, movedTo } of items) {
      view.histories.set(path, movedTo ? continued(history, null) : history);
      if (movedTo) view.movedTo.set(path, movedTo);
    }
  }
  return view;
}
