import type { Client } from "@/lib/core/api/client";
import type { OutputOf } from "@/lib/core/api/contract";
import { toBase64 } from "@/lib/projects/documents/base64";
import { locate } from "@/lib/tfw/locate";
import type { Warning } from "@/lib/tfw/types";
import { checkTaskKeys } from "../contracts";
import { inBatches } from "../in-batches";
import type { OfferedFile } from "./selection";

export type KeyClash = OutputOf<typeof checkTaskKeys>["items"][number];

/** For each task folder, the file that says what the task is: its HL, or its status.md before it has one. */
function mainFiles<File extends { path: string }>(files: File[]): Map<string, File> {
  const found = { hl: new Map<string, File>(), status: new Map<string, File>() };
  for (const file of files) {
    const { kind, phase, taskFolder } = locate(file.path);
    if (phase || !taskFolder || !file.path.startsWith(`${taskFolder}/`)) continue;
    if ((kind === "hl" || kind === "status") && !found[kind].has(taskFolder))
      found[kind].set(taskFolder, file);
  }
  return new Map([...found.status, ...found.hl]);
}

/** The folders among these files that hold another task than the one that has their key on the board. */
export async function askForKeyClashes(client: Pick<Client, "call">, project: string, files: OfferedFile[]) {
  const clashes: KeyClash[] = [];
  for (const batch of inBatches([...mainFiles(files).values()])) {
    // A file that cannot be read is reported when its turn comes to be sent.
    const read = await Promise.allSettled(
      batch.map(async ({ path, read }) => ({ path, content: toBase64(await read()) })),
    );
    const sent = read.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
    clashes.push(...(await client.call(checkTaskKeys, { project, files: sent })).items);
  }
  return clashes;
}

export const describeClash = ({ task, folder, boardFolder, boardTitle }: KeyClash) =>
  `on the board, ${task} is another task, “${boardTitle}”${folder === boardFolder ? "" : `, in ${boardFolder}`}. ` +
  "Give this one a free key";

/** For each folder that has the key of another folder among these files. */
export function sharedKeyWarnings(files: { path: string }[]): Warning[] {
  const homes = new Map<string | null, string>();
  return [...mainFiles(files)].flatMap(([folder, { path }]) => {
    const { taskKey } = locate(path);
    const home = homes.get(taskKey) ?? folder;
    homes.set(taskKey, home);
    const message = `${home} has the key ${taskKey} too. If this is another task, it is not read until it has a key of its own.`;
    return home === folder ? [] : { file: path, line: 1, message };
  });
}
