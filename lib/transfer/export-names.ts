import { baseName, foldersAbove } from "@/lib/projects/documents/path-rules";

/** Leaves room for the note within the 255 bytes of a name. */
const STEM_LENGTH = 50;

/**
 * The first release let a file and a folder share a name, which no disk can hold. An export gives each such file
 * another name, which says why, since a zip has nowhere else to say it. Returns these new paths by the old.
 */
export function exportNames(files: { path: string }[]): Map<string, string> {
  const folders = new Set(files.flatMap(({ path }) => foldersAbove(path)));
  const taken = new Set([...folders, ...files.map(({ path }) => path)]);
  const renamed = new Map<string, string>();
  for (const { path } of files.filter((file) => folders.has(file.path))) {
    const name = baseName(path);
    const extension = /\.[^.]+$/.exec(name)?.[0];
    const stem = [...name.slice(0, name.length - (extension?.length ?? 0))].slice(0, STEM_LENGTH).join("");
    const numbered = (number: number) =>
      `${path.slice(0, -name.length)}${stem} (renamed, a folder has its name)${number > 1 ? ` ${number}` : ""}${extension ?? ".txt"}`;
    let number = 1;
    while (taken.has(numbered(number))) number++;
    taken.add(numbered(number));
    renamed.set(path, numbered(number));
  }
  return renamed;
}
