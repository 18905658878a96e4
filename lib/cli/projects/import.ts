import fs from "node:fs";
import path from "node:path";
import { plural } from "@/lib/core/text";
import { NOT_TEXT } from "@/lib/projects/documents/path-rules";
import { sourcesAmong } from "@/lib/sources/offered-sources";
import { locate } from "@/lib/tfw/locate";
import { readFolder } from "@/lib/transfer/disk/read-folder";
import {
  assertSomething,
  placeTaskFolder,
  type Selection,
  type Skipped,
} from "@/lib/transfer/import/selection";
import { replaceKept, uploadFiles } from "@/lib/transfer/import/upload";
import { routes } from "@/lib/core/routes";
import { seenInCheckout } from "@/lib/transfer/sync/seen-in-checkout";
import { folderIdOf } from "../folder-id";
import { print, printJson, showProgress, tell } from "../output";
import { boardUrl, remote } from "../remote";
import { importSources, offerSources } from "../sources/import";
import { openOrCreateProject } from "./open-project";

interface Options {
  project: string;
  force?: boolean;
  sources?: boolean;
  json?: boolean;
}

export async function importCommand(location: string, { project, force, sources, json }: Options) {
  const client = remote();
  const selection = await select(location);
  assertSomething(selection);
  const { id } = await openOrCreateProject(client, project);
  const root = path.resolve(location);
  const isFolder = fs.statSync(root).isDirectory();
  const folderId = isFolder ? folderIdOf(root) : undefined;
  const hasSeen = isFolder ? await seenInCheckout(root, id) : async () => false;
  const first = await uploadFiles(client, project, selection, {
    folderId,
    isSameTask: async ({ folder, boardFolder, boardFile }) =>
      folder === boardFolder && (force || hasSeen(boardFile.path, boardFile.hash)),
    onProgress: (done, total) => showProgress(done < total ? `Importing ${done} of ${total} files` : ""),
  });
  const replaceable = [];
  for (const file of first.kept)
    if (force || (file.conflict && (await hasSeen(file.path, file.boardHash)))) replaceable.push(file);
  const summary = await replaceKept(client, project, selection, first, replaceable, folderId);
  const offered = sourcesAmong(selection, summary);
  const added = sources
    ? await importSources(client, offered, { project, root: isFolder ? root : undefined, json })
    : undefined;
  if (json) return printJson({ ...summary, sources: added });

  for (const { file, line, message } of summary.warnings) tell(`warning: ${file}:${line}: ${message}`);
  const sent = new Set(
    offered.flatMap((file) => (sources && file.task ? file.originalPath.normalize() : [])),
  );
  tellLeftOut(summary.leftOut.filter((file) => !sent.has(file.path)));
  offerSources(
    offered.filter(({ task }) => !sources || !task),
    project,
  );
  for (const file of summary.skipped) tell(`skipped ${file.path}: ${file.reason}`);
  for (const file of summary.kept) tell(`kept the board's ${file.path}: ${file.reason}`);
  if (summary.kept.some(({ conflict }) => conflict))
    tell("To merge changes made on both sides, use sync. To replace the board's, add --force.");
  for (const { task, to } of summary.movedOnBoard)
    tell(`${task} stays in ${to}, where it was moved on the board`);
  for (const { task, to } of summary.moved) print(`${task} moved to ${to}`);
  if (summary.archived.length) print(`Archived, as in the export: ${summary.archived.join(", ")}`);
  const counts = {
    added: summary.added,
    updated: summary.updated,
    unchanged: summary.unchanged,
    "kept as on the board": summary.kept.length,
    skipped: summary.skipped.length,
  };
  const parts = Object.entries(counts).flatMap(([what, count]) => (count ? `${count} ${what}` : []));
  print(`Files: ${parts.join(", ")}. Tasks: ${summary.tasks}. Warnings: ${summary.warnings.length}.`);
  print(boardUrl() + routes.project(project));
}

async function select(location: string): Promise<Selection> {
  const name = path.basename(path.resolve(location));
  if (/\.zip$/i.test(name) && fs.statSync(location, { throwIfNoEntry: false })?.isFile())
    return (await import("@/lib/transfer/import/read-zip")).readZip(await fs.openAsBlob(location), name);
  return placeTaskFolder(await readFolder(location), name);
}

/** Names each one, but for source code and the like outside the tasks, of which a project may have thousands. */
function tellLeftOut(leftOut: Skipped[]): void {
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
