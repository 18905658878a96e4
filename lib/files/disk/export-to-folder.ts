import fs from "node:fs";
import type { Client } from "@/lib/api/client";
import { AppError, messageOf } from "@/lib/errors";
import { exportNames } from "../export-names";
import { fetchFiles, listAllFiles } from "../fetch-files";
import type { Skipped } from "../import/selection";
import { locationIn, readIfThere, writeWhole } from "./checkout";

interface ExportSummary {
  written: number;
  unchanged: number;
  /** Files that differed from the board's and were overwritten, as `force` asked. */
  overwritten: string[];
  /** Files that differ from the board's and were left alone. */
  kept: string[];
  /** Files that were written under another name, because a folder has theirs. */
  renamed: { path: string; as: string }[];
  failed: Skipped[];
}

interface Options {
  project: string;
  out: string;
  force?: boolean;
  onProgress?(done: number, total: number): void;
}

export async function exportToFolder(client: Client, { project, out, force, onProgress }: Options) {
  if (fs.statSync(out, { throwIfNoEntry: false })?.isFile())
    throw new AppError("invalid", `${out} is a file. Name a folder to write into.`);
  const files = await listAllFiles(client, project);
  const names = exportNames(files);
  const renamed = [...names].map(([path, as]) => ({ path, as }));
  const summary: ExportSummary = { written: 0, unchanged: 0, overwritten: [], kept: [], renamed, failed: [] };
  let done = 0;
  for await (const { path, content } of fetchFiles(client, project, files)) {
    try {
      const location = locationIn(out, names.get(path) ?? path);
      const existing = readIfThere(location);
      if (existing?.equals(content)) summary.unchanged++;
      else if (existing && !force) summary.kept.push(path);
      else {
        writeWhole(location, content);
        summary.written++;
        if (existing) summary.overwritten.push(path);
      }
    } catch (error) {
      summary.failed.push({ path, reason: messageOf(error) });
    }
    onProgress?.(++done, files.length);
  }
  return summary;
}
