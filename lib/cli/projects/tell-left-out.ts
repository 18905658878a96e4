import path from "node:path/posix";
import { NOT_TEXT } from "@/lib/projects/documents/path-rules";
import type { Skipped } from "@/lib/transfer/import/selection";
import { plural } from "@/lib/core/text";
import { locate } from "@/lib/tfw/locate";
import { tell } from "../output";

/** Names each one, but for source code and the like outside the tasks, of which a project may have thousands. */
export function tellLeftOut(leftOut: Skipped[]): void {
  const kinds: string[] = [];
  for (const file of leftOut) {
    if (file.reason !== NOT_TEXT || locate(file.path).taskFolder)
      tell(`left out ${file.path}: ${file.reason}`);
    else kinds.push(path.extname(file.path) || path.basename(file.path));
  }
  if (kinds.length)
    tell(
      `left out ${plural(kinds.length, "file")} of other kinds (${[...new Set(kinds)].sort().join(", ")}); --json names each`,
    );
}
