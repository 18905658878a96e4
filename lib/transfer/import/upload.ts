import type { Client } from "@/lib/core/api/client";
import type { InputOf, OutputOf } from "@/lib/core/api/contract";
import { toBase64 } from "@/lib/projects/documents/base64";
import { isAppError, messageOf } from "@/lib/core/errors";
import { pathsOf } from "@/lib/projects/documents/path-rules";
import { spellingOf } from "@/lib/projects/documents/spelling";
import { locate } from "@/lib/tfw/locate";
import { importArchivedTasks, importFiles } from "../contracts";
import { listAllFiles } from "../fetch-files";
import { inBatches } from "../in-batches";
import { askForKeyClashes, describeClash, sharedKeyWarnings, type KeyClash } from "./key-clashes";
import { assertSomething, type Selection, type Skipped, type OfferedFile } from "./selection";

export interface ImportSummary extends OutputOf<typeof importFiles> {
  leftOut: Skipped[];

  /** The keys of the tasks that the import archived. */
  archived: string[];
}

interface UploadOptions {
  /** Identifies the folder on the importer's disk, to tell it from another copy of the project. */
  folderId?: string;
  isSameTask?: IsSameTask;
  onProgress?(done: number, total: number): void;
}

export const taskFoldersOf = (files: { path: string }[]) => [
  ...new Set(files.flatMap(({ path }) => locate(path).taskFolder ?? [])),
];

export type KeptFile = ImportSummary["kept"][number];

type Caller = Pick<Client, "call">;

/** The import as the browser and the CLI both do it. If it is cut off, doing it again completes it. */
export async function uploadFiles(
  client: Caller,
  project: string,
  selection: Selection,
  { folderId, isSameTask, onProgress }: UploadOptions = {},
): Promise<ImportSummary> {
  assertSomething(selection);
  const { files, skipped, leftOut, warnings } = await fitToBoard(client, project, selection, isSameTask);
  let summary: ImportSummary = {
    added: 0,
    updated: 0,
    unchanged: 0,
    tasks: 0,
    moved: [],
    movedOnBoard: [],
    kept: [],
    archived: [],
    warnings,
    skipped,
    leftOut,
  };
  let done = 0;
  // With nothing to send, one empty batch still brings the number of tasks.
  for (const batch of files.length ? inBatches(files) : [[]]) {
    summary = await sendBatch(client, summary, batch, {
      project,
      folderId,
      taskFolders: done ? undefined : taskFoldersOf(files),
      more: done + batch.length < files.length,
    });
    onProgress?.((done += batch.length), files.length);
  }
  return selection.archivedTasks ? archiveListed(client, project, selection.archivedTasks, summary) : summary;
}

/** Returns the summary with what came of an export's list of archived tasks. */
async function archiveListed(client: Caller, project: string, list: OfferedFile, summary: ImportSummary) {
  const text = new TextDecoder().decode(await list.read());
  try {
    return { ...summary, ...(await client.call(importArchivedTasks, { project, text })) };
  } catch (error) {
    if (!isAppError(error, "invalid")) throw error;
    return { ...summary, skipped: [...summary.skipped, { path: list.path, reason: error.message }] };
  }
}

/** Sends files that the board kept once more, now to replace the versions that the summary names. */
export async function replaceKept(
  client: Caller,
  project: string,
  { files }: Selection,
  earlier: ImportSummary,
  chosen: KeptFile[],
  folderId?: string,
): Promise<ImportSummary> {
  const paths = new Set(pathsOf(chosen));
  const copies = new Map(files.map((file) => [file.path, file]));
  const again = chosen.flatMap(({ path, boardHash }) => {
    const copy = copies.get(path.normalize());
    return copy ? { ...copy, path, baseHash: boardHash } : [];
  });
  let summary = { ...earlier, kept: earlier.kept.filter(({ path }) => !paths.has(path)) };
  for (const batch of inBatches(again))
    summary = await sendBatch(client, summary, batch, { project, folderId });
  return summary;
}

/** Returns the summary with this batch added. */
async function sendBatch(
  client: Caller,
  summary: ImportSummary,
  batch: (OfferedFile & { baseHash?: string | null })[],
  options: Omit<InputOf<typeof importFiles>, "files">,
): Promise<ImportSummary> {
  const unreadable: Skipped[] = [];
  const files = await Promise.all(
    batch.map(async ({ path, read, baseHash }) => {
      try {
        return [{ path, baseHash, content: toBase64(await read()) }];
      } catch (error) {
        unreadable.push({ path, reason: `it cannot be read: ${messageOf(error)}` });
        return [];
      }
    }),
  );
  const result = await client.call(importFiles, { ...options, files: files.flat() });
  const movedOnBoard = [...summary.movedOnBoard, ...result.movedOnBoard];
  return {
    ...summary,
    tasks: result.tasks,
    added: summary.added + result.added,
    updated: summary.updated + result.updated,
    unchanged: summary.unchanged + result.unchanged,
    moved: [...summary.moved, ...result.moved],
    movedOnBoard: [...new Map(movedOnBoard.map((move) => [move.from, move])).values()],
    kept: [...summary.kept, ...result.kept],
    skipped: [...summary.skipped, ...unreadable, ...result.skipped],
    warnings: [...summary.warnings, ...result.warnings],
  };
}

/** Whether the importer has other grounds to take a folder for the board's task, whatever its HL says. */
type IsSameTask = (clash: KeyClash) => Promise<boolean>;

/** Spells the selection's names as the board does, and holds back the tasks whose key another one has there. */
async function fitToBoard(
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
    reason: `${describeClash(clash)}. If the two are one task, paste this framing (HL) into it, and import again`,
  }));
  return {
    ...selection,
    files,
    skipped: [...held, ...selection.skipped],
    warnings: [...selection.warnings, ...sharedKeyWarnings(files)],
  };
}
