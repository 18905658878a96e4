import type { FileEntry } from "@zip.js/zip.js/lib/zip-native.js";
import iconv from "iconv-lite";
import { chardet } from "jschardet";

const WESTERN = "cp850";

/** Windows names a zip's files in its own code page: Russian, West European, Japanese or Chinese here. */
const DETECTION = {
  includeEncodings: ["cp866", WESTERN, "cp932", "gb18030"],
  compatNames: false,
  noMatchEncoding: WESTERN,
};

/** A zip does not say which code page its names are in, so all those that are not UTF-8 are judged together. */
export function decodeZipNames(entries: FileEntry[]) {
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
