import fs from "node:fs";
import path from "node:path";
import { MAX_FILE_BYTES } from "@/lib/projects/documents/path-rules";
import { AppError } from "@/lib/core/errors";
import { decodeText } from "@/lib/tfw/encoding";
import { readAlone } from "@/lib/tfw/read-alone";
import { readProject } from "@/lib/tfw/read-project";
import type { Report } from "@/lib/tfw/report";
import { printReport } from "./print-report";
import { readProjectFolder } from "./read-project-folder";

function inspectFile(file: string, size: number): Report {
  if (size > MAX_FILE_BYTES)
    throw new AppError("too_large", `${file} is larger than ${MAX_FILE_BYTES / 2 ** 20} MB.`);
  const { text, warning, binary } = decodeText(fs.readFileSync(file));
  if (binary) throw new AppError("invalid", `${file}: ${warning}`);
  const report = readAlone(file.replaceAll(path.sep, "/").normalize(), text);
  if (warning) report.warnings.unshift({ file, line: 1, message: warning });
  return report;
}

async function inspectFolder(folder: string): Promise<Report> {
  const { files, otherSources, skipped } = await readProjectFolder(folder);
  const report = readProject(files, otherSources);
  for (const { path: file, reason } of skipped)
    report.warnings.push({ file, line: 1, message: `Not read: ${reason}.` });
  return report;
}

export async function inspect(target: string, options: { json?: boolean }): Promise<void> {
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (!stats) throw new AppError("not_found", `There is no file or folder ${target}.`);
  printReport(stats.isDirectory() ? await inspectFolder(target) : inspectFile(target, stats.size), options);
}
