import { AppError } from "@/lib/core/errors";
import { openZip } from "@/lib/core/zip";
import { isClutter, placeTaskFolder, selectFiles, type Selection, type OfferedFile } from "./selection";

const MAX_UNPACKED_BYTES = 1024 ** 3;

/** Only the zip's index is read here, so one that would unpack to too much is refused before any of it is. */
export async function readZip(zip: Blob, name: string): Promise<Selection> {
  const { entries, codePage } = await openZip(zip, name);
  const { files, folder } = withoutWrapper(entries);
  const selection = await selectFiles(files);
  if (selection.files.reduce((sum, { size }) => sum + size, 0) > MAX_UNPACKED_BYTES)
    throw new AppError("too_large", `The text files in ${name} unpack to over 1 GB.`);
  const placed = placeTaskFolder(selection, folder ?? name.replace(/\.zip$/i, ""));

  const example = placed.files.find(({ path }) => /\P{ASCII}/u.test(path));
  if (codePage && example) {
    const message = `The names in ${name} are not UTF-8 and were read as ${codePage}. If they look wrong, unpack it and import the folder.`;
    placed.warnings.push({ file: example.path, line: 1, message });
  }
  return placed;
}

/** A zip of a folder, such as GitHub's download, holds everything under that folder's name. */
function withoutWrapper(all: OfferedFile[]): { files: OfferedFile[]; folder?: string } {
  const tops = new Set(
    all.filter(({ path }) => !isClutter(path)).map(({ path }) => /^[^/]*\/|/.exec(path)?.[0]),
  );
  const [top] = tops;
  if (!top || tops.size > 1 || /^(tasks|workspace|\.tfw|\.\.|)\/$/i.test(top)) return { files: all };
  const inside = all.filter(({ path }) => path.startsWith(top));
  return {
    files: inside.map((file) => ({ ...file, path: file.path.slice(top.length) })),
    folder: top.slice(0, -1),
  };
}
