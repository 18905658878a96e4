import type { Author } from "@/lib/core/actor";
import { announceDocuments } from "../documents/announce-documents";
import { indexTexts } from "../search/index-texts";
import { indexWords } from "../search/words";
import { checkEvidence, tasksCiting } from "./check-evidence";
import { inChunks, loadStoredTasks, type StoredTask } from "./load-task";
import { followProjectFiles } from "./refresh/follow-project-files";
import { retireTasks, reviveTasks } from "./refresh/retire-tasks";
import { saveTaskRows } from "./refresh/save-task-rows";
import { summariseHypotheses } from "./refresh/summarise-hypotheses";
import { touchForNotes, type ChangedDocument } from "./refresh/touch-for-notes";
import { GROUND_KINDS, groundsHashOf } from "./refresh/verdict-grounds";
import { watchSoon } from "./summarise-decision";

/**
 * Derives again what follows from these changed documents: each task's row, ledger and searchable title. It loads
 * nothing of a task for a note, its outline for other files, and its verdicts only if what they follow from differs.
 *
 * With `afresh`, the same bytes have been read anew: all is derived again, and the tasks do not count as updated.
 * Gives the files that must be written in turn.
 */
export async function refreshTasks(
  projectId: string,
  changed: ChangedDocument[],
  author: Author,
  { afresh = false } = {},
) {
  const tasksWith = (kinds: string[]) =>
    changed.flatMap(({ taskId, kind }) => (kinds.includes(kind) && taskId) || []);
  const touched = new Set([
    ...(afresh ? changed.flatMap(({ taskId }) => taskId ?? []) : await touchForNotes(changed)),
    ...(await followProjectFiles(projectId, new Set(changed.map(({ kind }) => kind)))),
  ]);
  const citing = await tasksCiting(projectId, tasksWith(["source"]));
  const surelyShaken = new Set([...(afresh ? touched : tasksWith(GROUND_KINDS)), ...citing]);
  await announceDocuments(projectId, changed, [...touched, ...citing]);

  const toWrite = [];
  for (const ids of inChunks([...new Set([...touched, ...citing])])) {
    const steady = await loadSteady(ids.filter((id) => !surelyShaken.has(id)));
    const others = ids.filter((id) => !steady.some(({ row }) => row.id === id));
    const { tasks: shaken, writes } = await checkEvidence(projectId, await loadStoredTasks(others));
    toWrite.push(...writes);

    await saveTaskRows({ steady, shaken }, afresh ? new Set() : touched);
    await summariseHypotheses(
      shaken.map(({ task }) => task),
      author,
      { afresh },
    );
    for (const { row, task } of shaken) if (task.decision || row.toldReasons.length) await watchSoon(task.id);

    const all = [...steady, ...shaken];
    await indexTitles(projectId, afresh ? all : all.filter(hasUnindexedTitle));
    await retireTasks(all);
    await reviveTasks(all);
  }
  return toWrite;
}

/** The outlines of those of the tasks whose verdicts still follow from the same files. */
async function loadSteady(ids: string[]) {
  const outlines = await loadStoredTasks(ids, "outline");
  return outlines.filter(({ row, task }) => groundsHashOf(task) === row.verdictsHash);
}

/** A task that has a folder has been indexed under its stored title. */
const hasUnindexedTitle = ({ row, task }: StoredTask) => !row.folder || task.title !== row.title;

const indexTitles = (projectId: string, tasks: StoredTask[]) =>
  indexTexts(
    projectId,
    tasks.map(({ task: { id, key, title } }) => ({ id, taskId: id, words: indexWords(`${key} ${title}`) })),
  );
