import type { Client } from "@/lib/api/client";
import type { InputOf, OutputOf } from "@/lib/api/contract";
import { toBase64 } from "@/lib/documents/base64";
import { messageOf } from "@/lib/errors";
import { locate } from "@/lib/tfw/locate";
import { importFiles } from "../contracts";
import { inBatches } from "../in-batches";
import { assertSomething, type Selection, type Skipped, type SourceFile } from "./selection";

export type ImportSummary = OutputOf<typeof importFiles> & { others: number };

export const taskFoldersOf = (files: { path: string }[]) => [
  ...new Set(files.flatMap(({ path }) => locate(path).taskFolder ?? [])),
];

export type KeptFile = ImportSummary["kept"][number];

type Caller = Pick<Client, "call">;

/** The import as the browser and the CLI both do it. If it is cut off, doing it again completes it. */
export async function uploadFiles(
  client: Caller,
  project: string,
  { files, skipped, others }: Selection,
  onProgress?: (done: number, total: number) => void,
): Promise<ImportSummary> {
  assertSomething({ files, skipped });
  let summary: ImportSummary = {
    added: 0,
    updated: 0,
    unchanged: 0,
    tasks: 0,
    moved: [],
    movedOnBoard: [],
    kept: [],
    warnings: [],
    skipped,
    others,
  };
  let done = 0;
  for (const batch of inBatches(files)) {
    summary = await sendBatch(client, summary, batch, {
      project,
      taskFolders: done ? undefined : taskFoldersOf(files),
      more: done + batch.length < files.length,
    });
    onProgress?.((done += batch.length), files.length);
  }
  return summary;
}

/** Sends files that the board kept once more, now to replace the versions that the summary names. */
export async function replaceKept(
  client: Caller,
  project: string,
  { files }: Selection,
  earlier: ImportSummary,
  chosen: KeptFile[],
): Promise<ImportSummary> {
  const hashes = new Map(chosen.map(({ path, boardHash }) => [path, boardHash]));
  const again = files.flatMap((file) =>
    hashes.has(file.path) ? { ...file, baseHash: hashes.get(file.path) } : [],
  );
  let summary = { ...earlier, kept: earlier.kept.filter(({ path }) => !hashes.has(path)) };
  for (const batch of inBatches(again)) summary = await sendBatch(client, summary, batch, { project });
  return summary;
}

/** Returns the summary with this batch added. */
async function sendBatch(
  client: Caller,
  summary: ImportSummary,
  batch: (SourceFile & { baseHash?: string | null })[],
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
    others: summary.others,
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
