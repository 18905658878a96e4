import { recordActivity } from "@/lib/accounts/record-activity";
import type { ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { hashOf } from "@/lib/projects/documents/hash";
import { pathsOf } from "@/lib/projects/documents/path-rules";
import { lockingDocuments, storeFiles } from "@/lib/projects/documents/write-documents";
import { routes } from "@/lib/core/routes";
import { tidySearchIndex } from "@/lib/projects/search/index-texts";
import { followMovedPaths } from "@/lib/projects/tasks/follow-moved-paths";
import { keyOfTaskFolder, moveFiles } from "@/lib/projects/tasks/move-task-folder";
import { decodeText } from "@/lib/tfw/encoding";
import type { Warning } from "@/lib/tfw/types";
import { admitFiles } from "./admit-files";
import type { CheckFile } from "@/lib/projects/documents/check-file";
import type * as contracts from "./contracts";
import { parseReceived, receiveFiles, type ReceivedFile } from "./receive-files";
import { withStoredPaths } from "@/lib/projects/documents/stored-spelling";

/** From this many files on, the planner's statistics are worth renewing. */
const BULK = 100;

export async function importFiles(
  context: ProjectContext,
  input: ArgsOf<typeof contracts.importFiles>,
  checkFile: CheckFile,
) {
  const { actor, project } = context;
  const { folderId } = input;
  const sent = await withStoredPaths(project.id, input.files);
  const { files: received, skipped } = receiveFiles(sent);
  const known = await alreadyHeld(project.id, received);
  const files = await parseReceived(received.filter(({ path }) => !known.has(path)));
  const baseHashes = new Map(sent.map(({ path, baseHash }) => [path, baseHash]));
  const result = await lockingDocuments(project, async () => {
    const moved = await followMoves(context, input.taskFolders ?? []);
    const { taken, alike, kept, refused, movedOnBoard } = await admitFiles(context, files, {
      baseHashes,
      folderId,
    });
    const written = await storeFiles(project, taken, { author: actor, origin: "import", folderId });

    const changed = written.filter((file) => file.changed).map(({ path }) => path);
    const added = taken.filter(({ isNew }) => isNew).length;
    if (changed.length)
      await recordActivity(actor, {
        type: "files.imported",
        summary: `imported ${changed.length === 1 ? changed[0] : `${changed.length} files`}`,
        href: routes.files(project.slug),
        projectId: project.id,
      });
    const read = new Map(known);
    for (const { sentAs, facts } of taken) read.set(sentAs, facts.warnings);
    for (const { path, facts } of alike) read.set(path, facts.warnings);
    return {
      added,
      updated: changed.length - added,
      unchanged: known.size + alike.length + written.length - changed.length,
      moved,
      movedOnBoard,
      kept,
      skipped: [...skipped, ...refused],
      warnings: received.flatMap((file) => warningsOf(file, read.get(file.path), checkFile)),
    };
  });

  if (input.more) return { ...result, tasks: 0 };
  if (result.added + result.updated >= BULK || !input.taskFolders) await tidySearchIndex();
  return { ...result, tasks: await db().task.count({ where: { projectId: project.id } }) };
}

/** A file's warnings, from the parser and from the swarm check. A file that was not taken has none. */
function warningsOf({ path, content }: ReceivedFile, parsed: Warning[] | undefined, checkFile: CheckFile) {
  if (!parsed || !path.startsWith(".tfw/")) return parsed ?? [];
  return [...parsed, ...checkFile(path, decodeText(content).text)];
}

/** The files that the board holds just as they came, with their warnings. They need no parsing. */
async function alreadyHeld(projectId: string, files: ReceivedFile[]) {
  const rows = await query<{ path: string; hash: string; warnings: Warning[] }>`
    SELECT path, hash, facts -> 'warnings' AS warnings FROM "Document"
    WHERE "projectId" = ${projectId} AND path = ANY(${pathsOf(files)}::text[]) AND "deletedAt" IS NULL`;
  const byPath = new Map(rows.map((row) => [row.path, row]));
  return new Map(
    files.flatMap(({ path, content }) => {
      const row = byPath.get(path);
      return row && row.hash === hashOf(content) ? [[path, row.warnings] as const] : [];
    }),
  );
}

/** A task that now comes in one other folder has moved there, unless it has left that folder on the board. */
async function followMoves(context: ProjectContext, folders: string[]) {
  if (!folders.length) return [];
  const incoming = new Map<string | null, string[]>();
  for (const folder of new Set(folders)) {
    const key = keyOfTaskFolder(folder);
    incoming.set(key, [...(incoming.get(key) ?? []), folder]);
  }
  const tasks = await db().task.findMany({
    where: { projectId: context.project.id },
    select: { id: true, key: true, folder: true },
  });
  const moved = [];
  for (const task of tasks) {
    const [to, another] = incoming.get(task.key) ?? [];
    if (!task.folder || !to || another || to === task.folder) continue;
    const wasLeft = (await followMovedPaths(context.project.id, [`${to}/status.md`])).size > 0;
    if (wasLeft) continue;
    const obstacle = await moveFiles(context, task, to);
    if (!obstacle) moved.push({ task: task.key, from: task.folder, to });
  }
  return moved;
}
