import type { Client } from "@/lib/core/api/client";
import { locate } from "@/lib/tfw/locate";
import { listAllFiles } from "../fetch-files";
import { spellingOf } from "@/lib/projects/documents/spelling";
import { askForKeyClashes, describeClash, sharedKeyWarnings, type KeyClash } from "./key-clashes";
import type { Selection } from "./selection";

/** Whether the importer has other grounds to take a folder for the board's task, whatever its HL says. */
export type IsSameTask = (clash: KeyClash) => Promise<boolean>;

/** Spells the selection's names as the board does, and holds back the tasks whose key another one has there. */
export async function fitToBoard(
  client: Pick<Client, "call">,
  project: string,
  selection: Selection,
  isSameTask?: IsSameTask,
): Promise<Selection> {
  const onBoard = (await listAllFiles(client, project)).map(({ path }) => path);
  const spell = spellingOf(onBoard);
  const spelled = selection.files.map((file) => ({ ...file, path: spell(file.path) }));

  const clashes = new Map<string | null, KeyClash>();
  for (const clash of onBoard.length ? await askForKeyClashes(client, project, spelled) : [])
    if (!(await isSameTask?.(clash))) clashes.set(clash.folder, clash);
  const files = spelled.filter(({ path }) => !clashes.size || !clashes.has(locate(path).taskFolder));
  const held = [...clashes.values()].map((clash) => ({
    path: `${clash.folder}/`,
    reason: `${describeClash(clash)}. If the two are one task, paste this HL into it, and import again`,
  }));
  return {
    ...selection,
    files,
    skipped: [...held, ...selection.skipped],
    warnings: [...selection.warnings, ...sharedKeyWarnings(files)],
  };
}
