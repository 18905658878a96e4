import type { SpaceEdit } from "@/lib/research/space/contracts";
import { countSpace } from "@/lib/research/space/count-space";
import { applyEdits } from "@/lib/research/space/edit/apply-edits";
import { StageFiles } from "@/lib/research/space/edit/stage-files";
import { assembleTask } from "@/lib/tfw/assemble-task";
import { readDocument } from "@/lib/tfw/read-document";

/** An iteration's files by their name without `.md`, such as `gather`. */
type Stages = Record<string, string>;

/** Makes edits to the space in these files. `saved` is all files afterwards, and `written` those that changed. */
export function editSpace(stages: Stages, edits: SpaceEdit[] = []) {
  const folder = "tasks/T-1/research/iter1/";
  const texts = new Map(Object.entries(stages).map(([stage, text]) => [`${folder}${stage}.md`, text]));
  const task = {
    key: "T-1",
    folder: "tasks/T-1",
    documents: [...texts].map(([path, text]) => ({ path, facts: readDocument(path, text) })),
  };
  const [iteration] = assembleTask(task).iterations;
  if (!iteration) throw new Error("These files make no iteration.");
  const files = new StageFiles(task, iteration, texts);
  const clashes = applyEdits(files, edits);
  const written = Object.fromEntries(
    files.changes.map(({ path, after }) => [path.slice(folder.length).replace(/^\d_|\.md$/g, ""), after]),
  );
  const space = countSpace(files.space);
  return {
    space,
    clashes,
    written,
    saved: Object.fromEntries(Object.entries({ ...stages, ...written }).filter(([, text]) => text)),
    outcomes: Object.fromEntries(space.configurations.map(({ id, outcome }) => [id, outcome])),
  };
}
