import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { LRUCache } from "lru-cache";
import { storable } from "@/lib/core/storable";
import { restoreLineEnds } from "./line-ends";

/** Encodings by the detector's name, with the decoder's. */
type Encodings = Record<string, string>;

const UNICODE: Encodings = {
  ascii: "UTF-8",
  "utf-8": "UTF-8",
  "utf-8-sig": "UTF-8",
  "utf-16": "UTF-16",
  "utf-16-le": "UTF-16LE",
  "utf-16-be": "UTF-16BE",
};

/** Those of the method's two languages. More would be mistaken more often. */
const CODE_PAGES: Encodings = { cp1251: "Windows-1251", cp1252: "Windows-1252" };

const DETECTION = {
  compatNames: false,
  noMatchEncoding: "utf-8",
  // The whole file, since its first letter outside ASCII may come late.
  maxBytes: Number.MAX_SAFE_INTEGER,
};

interface DecodedText {
  /** Without the byte order mark; line ends are as in the file. Empty for a binary file. */
  text: string;
  encoding: string;
  binary: boolean;
  /** Why the text is missing or may be wrong, for the person who owns the file. */
  warning: string | null;
}

const isCodePage = (encoding: string) => !encoding.startsWith("UTF");

const NOT_TEXT = "This is not a text file, or not in an encoding that can be read. Save it as UTF-8 text.";

/** A file is read again and again, at times under a lock, and the detector is slow. */
const decodedBefore = new LRUCache<string | Uint8Array, DecodedText, Uint8Array>({
  max: 1000,
  maxSize: 20_000_000,
  sizeCalculation: ({ text }, key) => key.length + text.length + 1,
  ttl: 60_000,
  ttlAutopurge: true,
  memoMethod: (_, __, { context }) => decodeAmong(context, CODE_PAGES),
});

/** A short file is known by its content. A long one would take as much room again, so it is known by its array. */
const keyOf = (bytes: Uint8Array) => (bytes.length < 50_000 ? iconv.decode(bytes, "binary") : bytes);

/** Reads a file's bytes as text, whichever editor saved it. Never throws. The bytes must not change afterwards. */
export const decodeText = (bytes: Uint8Array): Readonly<DecodedText> =>
  decodedBefore.memo(keyOf(bytes), { context: bytes });

/** The same for a file that may be in other code pages. */
export function decodeAmong(bytes: Uint8Array, codePages: Encodings): DecodedText {
  const encodings = { ...UNICODE, ...codePages };
  const detected = chardet.detect(bytes, { ...DETECTION, includeEncodings: Object.keys(encodings) }).encoding;
  const encoding = encodings[detected ?? ""] ?? "UTF-8";
  const decoded = iconv.decode(bytes, encoding);
  // The detector also names no encoding for text that starts like a binary format, such as "BMW" or "ID3".
  if (!detected && decoded.includes("\0")) return { text: "", encoding, binary: true, warning: NOT_TEXT };
  return asText(decoded, encoding);
}

function asText(decoded: string, encoding: string): DecodedText {
  const text = storable(decoded);
  return { text, encoding, binary: false, warning: doubtAbout(text, encoding) };
}

function doubtAbout(text: string, encoding: string): string | null {
  if (text.includes("\ufffd"))
    return "Some characters are damaged and show as �. Mend them, and save the file as UTF-8.";
  // Bytes alone never make a code page certain.
  return isCodePage(encoding)
    ? `This file is not UTF-8 and was read as ${encoding}. If letters look wrong, save it as UTF-8.`
    : null;
}

/** Saving reads the bytes back, and these need no detector. */
function inUtf8(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new TextEncoder().encode(text);
  decodedBefore.set(keyOf(bytes), asText(iconv.decode(bytes, "UTF-8"), "UTF-8"));
  return bytes;
}

/**
 * The bytes of an edited file, in the original's encoding, byte order mark and line ends.
 * Text that a Windows code page cannot hold turns the file into UTF-8 rather than lose characters.
 */
export function encodeLike(
  original: Uint8Array | null | undefined,
  newText: string,
): Uint8Array<ArrayBuffer> {
  if (!original) return inUtf8(newText);
  const { text, encoding } = decodeText(original);
  const exact = encoding !== "UTF-16" ? encoding : original[0] === 0xfe ? "UTF-16BE" : "UTF-16LE";
  const addBOM = iconv.decode(original.subarray(0, 4), exact, { stripBOM: false }).startsWith("\ufeff");
  const edited = restoreLineEnds(text, newText.replace(/^\ufeff/, ""));
  if (encoding === "UTF-8") return inUtf8(addBOM ? `\ufeff${edited}` : edited);
  const bytes = new Uint8Array(iconv.encode(edited, exact, { addBOM }));
  // A code page can also be mistaken for another once the text has changed, so read it back.
  const isLost = isCodePage(encoding) && decodeText(bytes).text !== edited;
  return isLost ? inUtf8(edited) : bytes;
}
