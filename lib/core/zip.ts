import {
  BlobReader,
  TextReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
  type FileEntry,
} from "@zip.js/zip.js/lib/zip-native.js";
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { AppError, isAppError, messageOf } from "./errors";
import { formatNumber } from "./text";

const MAX_ZIP_ENTRIES = 500_000;
const WESTERN = "cp850";

/** Windows names a zip's files in its own code page: Russian, West European, Japanese or Chinese here. */
const DETECTION = {
  includeEncodings: ["cp866", WESTERN, "cp932", "gb18030"],
  compatNames: false,
  noMatchEncoding: WESTERN,
};

/** The same texts give the same bytes, in every time zone: a zip stores local time. */
export async function zipOf(texts: Record<string, string>): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    lastModDate: new Date(2000, 0, 1),
    extendedTimestamp: false,
    dataDescriptor: false,
  });
  for (const [path, text] of Object.entries(texts)) await zip.add(path, new TextReader(text));
  return zip.close();
}

/** Reads the zip's index alone. `codePage` is the one in which names were read, if some are not UTF-8. */
export async function openZip(zip: Blob, name: string) {
  const listed = await listEntries(zip, name);
  const { nameOf, codePage } = decodeNames(listed);
  const entries = listed.map((entry) => ({
    path: nameOf(entry).replaceAll("\\", "/").replace(/^\.\//, ""),
    size: entry.uncompressedSize,
    isLink: entry.symlink,
    read: () => unpack(entry),
  }));
  return { entries, codePage };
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

/** A zip does not say which code page its names are in, so all those that are not UTF-8 are judged together. */
function decodeNames(entries: FileEntry[]) {
  const names = entries.filter(({ filenameUTF8 }) => !filenameUTF8);
  // Words in ASCII, such as "tasks" and "research", would make every zip look West European.
  const words = names
    .flatMap(({ rawFilename }) => iconv.decode(rawFilename, "latin1").split(/[/._ -]/))
    .filter((word) => /\P{ASCII}/u.test(word));
  const sample = iconv.encode([...new Set(words)].join(" "), "latin1");
  const codePage = words.length ? (chardet.detect(sample, DETECTION).encoding ?? WESTERN) : null;
  return {
    codePage: codePage?.toUpperCase(),
    nameOf: ({ filename, filenameUTF8, rawFilename }: FileEntry) =>
      codePage && !filenameUTF8 ? iconv.decode(rawFilename, codePage) : filename,
  };
}
