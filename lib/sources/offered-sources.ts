import { isEnvFile, pathsOf } from "@/lib/projects/documents/path-rules";
import { locate } from "@/lib/tfw/locate";
import type { SelectedFile, Selection } from "@/lib/transfer/import/selection";
import type { ImportSummary } from "@/lib/transfer/import/upload";
import { isSourceFile } from "./extract/formats";

export interface OfferedSource extends SelectedFile {
  /** The key of the task in whose folder it lies. */
  task: string | null;
}

/** The files that an import left out and that can become sources. */
export function sourcesAmong({ otherFiles }: Selection, { skipped }: ImportSummary): OfferedSource[] {
  // A folder is skipped when its key means another task on the board, which must not get its files.
  const held = new Set(pathsOf(skipped));
  return otherFiles
    .filter(({ path }) => isSourceFile(path) && !isEnvFile(path))
    .map((file) => {
      const { taskKey, taskFolder } = locate(file.path);
      return { ...file, task: held.has(`${taskFolder}/`) ? null : taskKey };
    });
}
