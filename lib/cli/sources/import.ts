import path from "node:path";
import type { Client } from "@/lib/core/api/client";
import { plural } from "@/lib/core/text";
import type { OfferedSource } from "@/lib/sources/offered-sources";
import { encodeFile, sendSource } from "@/lib/sources/send-source";
import { folderIdOf } from "../folder-id";
import { tell } from "../output";
import { storeEach, type Step } from "./store-each";

const NAMED = 5;

/** Adds the files that lie in a task's folder to that task. `root` is the imported folder, unless it was a zip. */
export function importSources(
  client: Client,
  offered: OfferedSource[],
  { project, root, json }: { project: string; root?: string; json?: boolean },
) {
  const steps = offered.flatMap(({ task, ...file }): Step | [] => {
    if (!task) return [];
    const { dir, base } = path.posix.parse(file.originalPath);
    return {
      task,
      name: file.path,
      async store(report) {
        const sent = {
          ...(await encodeFile(base, file)),
          folderId: root && folderIdOf(path.join(root, dir)),
        };
        return sendSource(client, { project, task, keepBoth: true, file: sent }, report);
      },
    };
  });
  return storeEach(steps, { json });
}

/** Says how the files that were not added can become sources. */
export function offerSources(offered: OfferedSource[], project: string): void {
  const outside = offered.flatMap((file) => (file.task ? [] : file.path));
  const inTasks = offered.length - outside.length;
  if (inTasks)
    tell(
      `${plural(inTasks, "file")} in the tasks' folders can be added to their sources: import again with --sources.`,
    );
  if (outside.length) {
    const more = outside.length > NAMED ? ` and ${outside.length - NAMED} more` : "";
    tell(`${outside.slice(0, NAMED).join(", ")}${more} can be added as sources with:`);
    tell(`  swarmboard source add TASK FILE --project ${project}`);
  }
}
