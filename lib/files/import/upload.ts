import type { Client } from "@/lib/api/client";
import type { OutputOf } from "@/lib/api/contract";
import { toBase64 } from "@/lib/documents/base64";
import { messageOf } from "@/lib/errors";
import { locate } from "@/lib/tfw/locate";
import { importFiles } from "../contracts";
import { inBatches } from "../in-batches";
import { assertSomething, type Selection, type SourceFile } from "./selection";

export type ImportSummary = OutputOf<typeof importFiles> & { others: number };

export const taskFoldersOf = (files: { path: string }[]) => [
  ...new Set(files.flatMap(({ path }) => locate(path).taskFolder ?? [])),
];

/** The import as the browser and the CLI both do it. If it is cut off, doing it again completes it. */
export async function uploadFiles(
  client: Pick<Client, "call">,
  project: string,
  { files, skipped, others }: Selection,
  onProgress?: (done: number, total: number) => void,
): Promise<ImportSummary> {
  assertSomething({ files, skipped });
  const summary: ImportSummary = {
    added: 0,
    updated: 0,
    unchanged: 0,
    tasks: 0,
    moved: [],
    kept: [],
    warnings: [],
    skipped: [...skipped],
    others,
  };
  const encode = async ({ path, read }: SourceFile) => {
    try {
      return [{ path, content: toBase64(await read()) }];
    } catch (error) {
      summary.skipped.push({ path, reason: `it cannot be read: ${messageOf(error)}` });
      return [];
    }
  };

  let done = 0;
  for (const batch of inBatches(files)) {
    const result = await client.call(importFiles, {
      project,
      files: (await Promise.all(batch.map(encode))).flat(),
      taskFolders: done ? undefined : taskFoldersOf(files),
      more: done + batch.length < files.length,
    });
    summary.tasks = result.tasks;
    for (const count of ["added", "updated", "unchanged"] as const) summary[count] += result[count];
    summary.moved.push(...result.moved);
    summary.kept.push(...result.kept);
    summary.skipped.push(...result.skipped);
    summary.warnings.push(...result.warnings);
    onProgress?.((done += batch.length), files.length);
  }
  return summary;
}
