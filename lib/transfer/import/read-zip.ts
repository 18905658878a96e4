import { BlobReader, ZipReader, type FileEntry } from "@zip.js/zip.js/lib/zip-native.js";
import { AppError, isAppError, messageOf } from "@/lib/core/errors";
import { formatNumber } from "@/lib/core/text";
import { isClutter, placeTaskFolder, selectFiles, type Selection, type OfferedFile } from "./selection";
import { decodeZipNames } from "./zip-names";

const MAX_ZIP_ENTRIES = 500_000;
const MAX_UNPACKED_BYTES = 1024 ** 3;

/** Only the zip's index is read here, so one that would unpack to too much is refused before any of it is. */
export async function readZip(zip: Blob, name: string): Promise<Selection> {
  const entries = await listEntries(zip, name);
  const { nameOf, codePage } = decodeZipNames(entries);
  const { files, folder } = withoutWrapper(
    entries.map((entry) => ({
      path: nameOf(entry).replaceAll("\\", "/").replace(/^\.\//, ""),
      size: entry.uncompressedSize,
      isLink: entry.symlink,
      read: () => unpack(entry),
    })),
  );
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

async function listEntries(zip: Blob, name: string): Promise<FileEntry[]> {
  // A path that leaves its folder is skipped and reported like any other, and spoils nothing else.
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false, filenameValidation: "tolerant" });
  const entries: FileEntry[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (entry.directory) continue;
      if (entry.encrypted)
        throw new AppError("invalid", `${name} has a password. Unpack it and import the folder.`);
      if (entries.push(entry) > MAX_ZIP_ENTRIES)
        throw new AppError("too_large", `${name} holds over ${formatNumber(MAX_ZIP_ENTRIES)} files.`);
    }
  } catch (error) {
    throw isAppError(error)
      ? error
      : new AppError("invalid", `${name} is not a readable zip: ${messageOf(error)}.`);
  }
  return entries;
}

/** Into a buffer of the declared size, which stops an entry that lies about it. */
async function unpack(entry: FileEntry): Promise<Uint8Array> {
  const content = new Uint8Array(entry.uncompressedSize);
  let size = 0;
  const write = (chunk: Uint8Array) => {
    if (size + chunk.length > content.length) throw new Error("it is larger than the zip says");
    content.set(chunk, size);
    size += chunk.length;
  };
  await entry.getData(new WritableStream({ write }), { checkCrc32: true });
  return content;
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
