import { importSwarms } from "@/lib/swarms/bundles/import/import-swarms";
import type { PickedFile } from "@/lib/swarms/bundles/import/parse-file";
import {
  assertFewEnough,
  assertSmallEnough,
  gatherFiles,
  unpack,
} from "@/lib/swarms/bundles/import/picked-files";

/** Files chosen one by one are all read. Of a folder, only swarm and agent files are. */
export async function importPicked(files: File[]) {
  const [folder] = files[0]?.webkitRelativePath.split("/") ?? [];
  return importSwarms(await (folder ? readFolder(folder, files) : readFiles(files)));
}

async function readFiles(files: File[]): Promise<PickedFile[]> {
  assertFewEnough(files.length);
  return (await Promise.all(files.map((file) => read(file).then(unpack)))).flat();
}

function readFolder(name: string, files: File[]): Promise<PickedFile[]> {
  const byPath = new Map(files.map((file) => [file.webkitRelativePath, file]));
  return gatherFiles({
    prefix: `${name}/`,
    paths: [...byPath.keys()],
    read: (paths) => Promise.all(paths.flatMap((path) => byPath.get(path) ?? []).map(read)),
  });
}

async function read(file: File): Promise<PickedFile> {
  const path = file.webkitRelativePath || file.name;
  assertSmallEnough(path, file.size);
  return { path, bytes: new Uint8Array(await file.arrayBuffer()) };
}
