import { placeTaskFolder, selectFiles, type Selection } from "./selection";

/** A folder picked in a browser, or a zip. `pathOf` gives a file's path from the picked folder's name on. */
export async function readPicked(
  picked: File[],
  pathOf = (file: File) => file.webkitRelativePath,
): Promise<Selection> {
  const [first] = picked;
  if (first && picked.length === 1 && /\.zip$/i.test(first.name) && !pathOf(first).includes("/"))
    return (await import("./read-zip")).readZip(first, first.name);

  const [folder = ""] = first ? pathOf(first).split("/") : [];
  const keepsItsName = /^(tasks|workspace)$/i.test(folder);
  const files = picked.map((file) => ({
    path: (keepsItsName ? pathOf(file) : pathOf(file).slice(folder.length + 1)) || file.name,
    size: file.size,
    read: async () => new Uint8Array(await file.arrayBuffer()),
  }));
  return placeTaskFolder(await selectFiles(files), folder);
}
