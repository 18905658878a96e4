import fs from "node:fs";
import path from "node:path";
import { AppError } from "@/lib/core/errors";
import { checkSourceSize, extractSource } from "@/lib/sources/extract/extract-source";
import { print, printJson, showProgress, tell } from "./output";

export async function extract(file: string, options: { json?: boolean }): Promise<void> {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new AppError("not_found", `There is no file ${file}.`);
  const name = path.basename(file);
  checkSourceSize(name, stats.size);
  const extracted = await extractSource(
    { name, bytes: fs.readFileSync(file) },
    { onProgress: ({ page, pages }) => showProgress(`Page ${page} of ${pages}`) },
  ).finally(() => showProgress(""));
  if (options.json) return printJson(extracted);
  print(extracted.text.trimEnd());
  extracted.warnings.forEach(tell);
}
