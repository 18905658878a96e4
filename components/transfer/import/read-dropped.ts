import { isClutter } from "@/lib/transfer/import/selection";

/** Files, each with its path from the chosen folder's name on. */
export type Picked = Map<File, string>;

const isFolder = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;

async function collect(entry: FileSystemEntry, into: Picked): Promise<void> {
  // An empty stand-in shows where another repository or installed packages are, without reading them.
  if (isClutter(entry.name))
    return void into.set(new File([], entry.name), entry.fullPath.slice(1) + (isFolder(entry) ? "/" : ""));
  if (!isFolder(entry)) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return void into.set(file, entry.fullPath.slice(1));
  }
  const reader = entry.createReader();
  // A reader gives a folder's entries a hundred at a time.
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length; batch = await next())
    await Promise.all(batch.map((child) => collect(child, into)));
}

/** Call it during the drop event: afterwards the browser no longer gives the entries. */
export async function readDropped({ items }: DataTransfer): Promise<Picked> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const picked: Picked = new Map();
  await Promise.all(entries.map((entry) => collect(entry, picked)));
  // Several things dropped together are the contents of one folder, which has no name.
  return entries.length > 1 ? new Map([...picked].map(([file, path]) => [file, `/${path}`])) : picked;
}
