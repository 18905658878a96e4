import { ARCHIVED_TASKS_PATH } from "@/lib/projects/documents/path-rules";
import { AppError } from "@/lib/core/errors";
import { exportToFolder, type ExportOptions } from "@/lib/transfer/disk/export-to-folder";
import { inWords } from "@/lib/tfw/markdown/write";
import { plural } from "@/lib/core/text";
import { print, printJson, showProgress, tell } from "../output";
import { remote } from "../remote";

export async function exportCommand({ json, ...options }: ExportOptions & { json?: boolean }) {
  const summary = await exportToFolder(remote(), {
    ...options,
    onProgress: (done, total) => showProgress(done < total ? `Exporting ${done} of ${total} files` : ""),
  });
  if (json) printJson(summary);
  else {
    for (const path of summary.overwritten) tell(`overwrote ${path}`);
    for (const path of summary.kept) tell(`kept ${path}: it differs from the board's`);
    for (const { path, as } of summary.renamed)
      tell(`${path} is both a file and a folder on the board, so the file is exported as ${as}`);
    for (const { path, reason } of summary.failed) tell(`could not write ${path}: ${reason}`);
    print(`Files in ${options.out}: ${summary.written} written, ${summary.unchanged} unchanged.`);
    if (summary.archivedTasks)
      print(`${ARCHIVED_TASKS_PATH} lists ${plural(summary.archivedTasks, "archived task")}.`);
    print(`Not exported: ${inWords(summary.leftBehind)}. A backup keeps those.`);
  }
  if (summary.failed.length) throw new AppError("conflict", "Some files could not be written.");
  if (summary.kept.length)
    throw new AppError("conflict", "Files that differ were left as they are. Add --force to overwrite them.");
}
