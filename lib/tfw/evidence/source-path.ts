/** The folder of a task that holds its sources. */
export const SOURCES_FOLDER = "sources";

const SOURCE_PATH = /(?:^|\/)sources\/S0*(\d{1,6})__[^/]*\.md$/;

/** `S3` for `…/sources/S3__any_name.md`. Other files in that folder are no sources. */
export function sourceIdOf(path: string): string | null {
  const number = SOURCE_PATH.exec(path)?.[1];
  return number ? `S${number}` : null;
}

export function sourcePath(taskFolder: string, id: string, title: string) {
  const words = title
    .toLowerCase()
    .normalize()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["source"];
  // 48 characters of any script fit into the 255 bytes of a file's name.
  const name = [...words.join("_")].slice(0, 48).join("").replace(/_$/, "");
  return `${taskFolder}/${SOURCES_FOLDER}/${id}__${name}.md`;
}

/** The list of quoted passages that have gone from their sources: see ./gone-file. */
export const gonePath = (taskFolder: string) => `${taskFolder}/${SOURCES_FOLDER}/gone.yaml`;
