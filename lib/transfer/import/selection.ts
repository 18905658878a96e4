import {
  ARCHIVED_TASKS_PATH,
  fileFault,
  foldersAbove,
  isTextFile,
  MAX_FILE_BYTES,
  NOT_TEXT,
  pathsOf,
} from "@/lib/projects/documents/path-rules";
import { AppError } from "@/lib/core/errors";
import { formatNumber } from "@/lib/core/text";
import { placeOfTaskFolder } from "@/lib/tfw/locate";
import type { Warning } from "@/lib/tfw/types";
import { IgnoreRules } from "./ignore-rules";
import { OTHER_REPOSITORY, otherRepositoriesIn } from "./other-repositories";

export const MAX_FILES = 100_000;

/** A file on a disk, in a zip or picked in a browser. It is read only if it is kept. */
export interface OfferedFile {
  path: string;
  size: number;
  isLink?: boolean;
  read(): Promise<Uint8Array>;
}

export interface SelectedFile extends OfferedFile {
  /** The path as the disk or the zip spells it. `path` is in composed Unicode, as git has it on macOS too. */
  originalPath: string;
}

/** A folder's path ends with a slash. */
export interface Skipped {
  path: string;
  reason: string;
}

export interface Selection {
  files: SelectedFile[];
  /** Files that someone might have expected to come in. */
  skipped: Skipped[];
  /** Source code, images and the like, and what git ignores. */
  leftOut: Skipped[];
  /** Those of them that are left out only for their kind. Some can become sources. */
  otherFiles: SelectedFile[];
  warnings: Warning[];
  /** An export's list of archived tasks. */
  archivedTasks?: OfferedFile;
}

/** The bookkeeping files of git and macOS, which nobody misses in an import. */
const BOOKKEEPING = /(^|\/)(\.git|__MACOSX)(\/|$)|(^|\/)(\._[^/]*|\.DS_Store)$/;
const PACKAGES = /(^|\/)node_modules(\/|$)/;

export const isClutter = (path: string) => BOOKKEEPING.test(path) || PACKAGES.test(path);

const isSafeToRead = (file: OfferedFile) => !file.isLink && file.size <= MAX_FILE_BYTES;

/** Sorts files and folders, one by one, into what a project keeps and what it leaves out. */
export class Selector {
  readonly selection: Selection = { files: [], skipped: [], leftOut: [], otherFiles: [], warnings: [] };
  private readonly taken = new Set<string>();

  skip(path: string, reason: string): void {
    this.selection.skipped.push({ path, reason });
  }

  /** Whether a file or a folder is worth a look. If it is not, that is noted. */
  admits(path: string, { isIgnored }: { isIgnored: boolean }): boolean {
    if (BOOKKEEPING.test(path)) return false;
    if (!isIgnored && !PACKAGES.test(path)) return true;
    this.selection.leftOut.push({
      path,
      reason: isIgnored ? "git ignores it" : "it holds installed packages",
    });
    return false;
  }

  consider(file: OfferedFile): void {
    const { files, leftOut, otherFiles } = this.selection;
    const path = file.path.normalize();
    const reason = file.isLink ? "it is a link" : fileFault(path, file.size);
    if (path === ARCHIVED_TASKS_PATH && isSafeToRead(file)) this.selection.archivedTasks = file;
    else if (reason && (file.isLink || isTextFile(path) || /\.env/i.test(path))) this.skip(path, reason);
    else if (reason) {
      leftOut.push({ path, reason: NOT_TEXT });
      if (reason === NOT_TEXT) otherFiles.push({ ...file, path, originalPath: file.path });
    } else if (this.taken.has(path))
      this.skip(file.path, "another file has this name, perhaps in another Unicode form");
    else {
      this.taken.add(path);
      files.push({ ...file, path, originalPath: file.path });
    }
    if (files.length > MAX_FILES)
      throw new AppError(
        "too_large",
        `There are over ${formatNumber(MAX_FILES)} text files. Import a smaller folder.`,
      );
  }
}

/** Chooses from a complete listing, such as a zip's or a browser's, honouring the .gitignore files in it. */
export async function selectFiles(all: OfferedFile[]): Promise<Selection> {
  const rules = await readIgnoreRules(all);
  const repositories = otherRepositoriesIn(pathsOf(all));
  const selector = new Selector();
  const admitted = new Map<string, boolean>();
  const admitsFolder = (folder: string) => {
    if (!admitted.has(folder)) {
      const isWanted = selector.admits(`${folder}/`, { isIgnored: rules.ignores(`${folder}/`) });
      if (isWanted && repositories.has(folder)) selector.skip(`${folder}/`, OTHER_REPOSITORY);
      admitted.set(folder, isWanted && !repositories.has(folder));
    }
    return admitted.get(folder);
  };
  for (const file of all) {
    const { path } = file;
    if (foldersAbove(path).every(admitsFolder) && selector.admits(path, { isIgnored: rules.ignores(path) }))
      selector.consider(file);
  }
  return selector.selection;
}

async function readIgnoreRules(all: OfferedFile[]): Promise<IgnoreRules> {
  const rules = new IgnoreRules();
  // Loaded only once files are picked, since the detector of encodings is over a megabyte.
  const { decodeText } = await import("@/lib/tfw/encoding");
  const textOf = async (file: OfferedFile) => decodeText(await file.read()).text;
  const exclude = all.find(({ path }) => path === ".git/info/exclude");
  if (exclude && isSafeToRead(exclude)) rules.add("", await textOf(exclude));
  for (const file of all) {
    const folder = /^(.*\/|)\.gitignore$/.exec(file.path)?.[1];
    if (folder !== undefined && isSafeToRead(file) && !isClutter(file.path))
      rules.add(folder, await textOf(file));
  }
  return rules;
}

/** A task's own folder, picked by itself, goes where it would be in a project. */
export function placeTaskFolder(selection: Selection, folderName: string): Selection {
  const paths = pathsOf(selection.files);
  const folder = placeOfTaskFolder(folderName.normalize(), paths);
  if (!folder) return selection;
  const place = (file: SelectedFile) => ({ ...file, path: `${folder}/${file.path}` });
  const { files, otherFiles } = selection;
  return { ...selection, files: files.map(place), otherFiles: otherFiles.map(place) };
}

export function assertSomething({ files, skipped }: Selection): void {
  if (!files.length && !skipped.length)
    throw new AppError("invalid", "There are no Markdown, YAML or text files to import.");
}
