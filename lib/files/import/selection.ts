import { fileFault, isTextFile, MAX_FILE_BYTES } from "@/lib/documents/path-rules";
import { AppError } from "@/lib/errors";
import { formatNumber } from "@/lib/text";
import { placeOfTaskFolder } from "@/lib/tfw/locate";
import { IgnoreRules } from "./ignore-rules";

export const MAX_FILES = 100_000;

/** A file on a disk, in a zip or picked in a browser. It is read only if it is kept. */
export interface SourceFile {
  path: string;
  size: number;
  isLink?: boolean;
  read(): Promise<Uint8Array>;
}

export interface Skipped {
  path: string;
  reason: string;
}

export interface Selection {
  files: SourceFile[];
  /** Files that someone might have expected to come in. */
  skipped: Skipped[];
  /** How many were source code, images and the like, or ignored by git. */
  others: number;
}

const CLUTTER = /(^|\/)(\.git|node_modules|__MACOSX)(\/|$)|(^|\/)\._[^/]*$/;

export const isClutter = (path: string) => CLUTTER.test(path);

const isRules = (file: SourceFile) => !file.isLink && file.size <= MAX_FILE_BYTES;

export const emptySelection = (): Selection => ({ files: [], skipped: [], others: 0 });

export function consider(selection: Selection, file: SourceFile): void {
  const reason = file.isLink ? "it is a link" : fileFault(file.path, file.size);
  if (!reason) selection.files.push(file);
  else if (file.isLink || isTextFile(file.path) || /\.env/i.test(file.path))
    selection.skipped.push({ path: file.path, reason });
  else selection.others++;
  if (selection.files.length > MAX_FILES)
    throw new AppError(
      "too_large",
      `There are over ${formatNumber(MAX_FILES)} text files. Import a smaller folder.`,
    );
}

/** Chooses from a complete listing, such as a zip's or a browser's, honouring the .gitignore files in it. */
export async function selectFiles(all: SourceFile[]): Promise<Selection> {
  const rules = new IgnoreRules();
  const exclude = all.find(({ path }) => path === ".git/info/exclude");
  if (exclude && isRules(exclude)) rules.add("", await exclude.read());
  for (const file of all) {
    const folder = /^(.*\/|)\.gitignore$/.exec(file.path)?.[1];
    if (folder !== undefined && isRules(file) && !isClutter(file.path)) rules.add(folder, await file.read());
  }

  const selection = emptySelection();
  for (const file of all) {
    if (isClutter(file.path) || rules.ignores(file.path)) selection.others++;
    else consider(selection, file);
  }
  return selection;
}

/** A task's own folder, picked by itself, goes where it would be in a project. */
export function placeTaskFolder(selection: Selection, folderName: string): Selection {
  const paths = selection.files.map(({ path }) => path);
  const folder = placeOfTaskFolder(folderName, paths);
  if (!folder) return selection;
  return {
    ...selection,
    files: selection.files.map((file) => ({ ...file, path: `${folder}/${file.path}` })),
  };
}

export function assertSomething({ files, skipped }: Omit<Selection, "others">): void {
  if (!files.length && !skipped.length)
    throw new AppError("invalid", "There are no Markdown, YAML or text files to import.");
}
