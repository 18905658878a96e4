type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1251" | "windows-1252";

interface DecodedText {
  /** Without the byte order mark; line ends are as in the file. Empty for a binary file. */
  text: string;
  encoding: Encoding;
  bom: boolean;
  binary: boolean;
  /** Why the text is missing or damaged, for the person who owns the file. */
  problem: string | null;
}

const BOMS = [
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
] as const;
const SNIFFED_BYTES = 4096;

/** Node 20 decodes Windows-1252 as Latin-1 in some releases, which differ in just these 32 characters. */
const WINDOWS_1252_HIGH = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function decode(bytes: Uint8Array, encoding: Encoding) {
  const text = new TextDecoder(encoding).decode(bytes);
  if (encoding !== "windows-1252") return text;
  return text.replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252_HIGH.charAt(char.charCodeAt(0) - 0x80));
}

/** UTF-16 without a mark shows in its spaces and punctuation: a zero byte, always on the same side. */
function sniffUtf16(bytes: Uint8Array): Encoding | undefined {
  const sample = bytes.subarray(0, SNIFFED_BYTES);
  if (!sample.includes(0)) return undefined;
  const zeros = (side: number) => sample.filter((byte, index) => byte === 0 && index % 2 === side).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < sample.length / 20) return undefined;
  if (odd > even * 10) return "utf-16le";
  return even > odd * 10 ? "utf-16be" : undefined;
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

function guessEncoding(bytes: Uint8Array, asUtf8: string): Encoding {
  const broken = count(asUtf8, /\ufffd/g);
  if (count(asUtf8, /[\u0080-\ufffc]/g) >= broken) return "utf-8";
  // Russian words are runs of high bytes; in Western text they stand alone among ASCII letters.
  const cyrillic = decode(bytes, "windows-1251");
  return count(cyrillic, /[а-яё]{2}/gi) > count(cyrillic, /[a-z][а-яё]|[а-яё][a-z]/gi)
    ? "windows-1251"
    : "windows-1252";
}

const isValidUtf8 = (bytes: Uint8Array) => {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
};

/** Reads a file's bytes as text, whichever editor saved it. Never throws. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const marked = BOMS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte))?.[0];
  let encoding: Encoding = marked ?? sniffUtf16(bytes) ?? "utf-8";
  let text = decode(bytes, encoding);
  const bom = marked !== undefined;
  const zeros = count(text, /\0/g);
  if (zeros > text.length / 100 || (zeros > 0 && text.includes("\ufffd"))) {
    const problem = "This is not a text file, or not in an encoding that can be read. Save it as UTF-8 text.";
    return { text: "", encoding, bom, binary: true, problem };
  }
  let problem = zeros > 0 ? "This file holds stray zero bytes, which are left out." : null;
  if (zeros > 0) text = text.replaceAll("\0", "");
  if (encoding === "utf-8" && text.includes("\ufffd") && !isValidUtf8(bytes)) {
    if (!bom) encoding = guessEncoding(bytes, text);
    if (encoding === "utf-8")
      problem = "Some bytes are not valid UTF-8 and show as �. Save the file as UTF-8.";
    else text = decode(bytes, encoding);
  }
  return { text, encoding, bom, binary: false, problem };
}

function encodeUtf16(text: string, littleEndian: boolean) {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let index = 0; index < text.length; index++) {
    view.setUint16(index * 2, text.charCodeAt(index), littleEndian);
  }
  return new Uint8Array(view.buffer);
}

const alphabetOf = (encoding: Encoding) =>
  decode(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
    encoding,
  );

function encodeSingleByte(text: string, alphabet: string) {
  const bytes = Array.from(text, (char) => alphabet.indexOf(char));
  return bytes.includes(-1) ? undefined : Uint8Array.from(bytes);
}

/** How dashes, emoji and Russian look in UTF-8 that was opened in a Windows code page and saved again. */
const SCRAMBLED = [
  ["windows-1252", /â[€\x80][”“™\x93\x94\x99]|âœ…|ð[Ÿ\x9f]|(?:[ÐÑ][^\0-\x7f]){3}/],
  ["windows-1251", /вЂ[”“™]|вњ…|рџ|(?:[РС][^\0-\x7fА-я]){3}/],
] as const;

/** Undoes that, in the runs of characters where it comes out as valid UTF-8. No line moves. */
export function unscramble(text: string) {
  const encoding = SCRAMBLED.find(([, sign]) => sign.test(text))?.[0];
  if (!encoding) return text;
  const alphabet = alphabetOf(encoding);
  const latin1 = String.fromCharCode(...Array(256).keys());
  return text.replace(/[^\0-\x7f]{2,}/g, (run) => {
    const bytes = encodeSingleByte(run, alphabet) ?? encodeSingleByte(run, latin1);
    const meant = bytes && decode(bytes, "utf-8");
    return meant && !meant.includes("\ufffd") ? meant : run;
  });
}

/** The line end that most of the text's lines have. */
export function lineEndOf(text: string) {
  const [crlf, cr, lf] = [count(text, /\r\n/g), count(text, /\r(?!\n)/g), count(text, /(?<!\r)\n/g)];
  if (crlf > lf && crlf >= cr) return "\r\n";
  return cr > lf ? "\r" : "\n";
}

/** Editors hand back LF alone. Lines before and after the change get back their own ends, the rest the usual one. */
function restoreLineEnds(original: string, edited: string) {
  if (!original.includes("\r") || edited.includes("\r")) return edited;
  const before = original.split(/\r\n|\r|\n/);
  const ends = original.match(/\r\n|\r|\n/g) ?? [];
  const after = edited.split("\n");
  const usual = lineEndOf(original);
  const firstChange = after.findIndex((line, index) => line !== before[index]);
  const endOf = (index: number) => {
    const source = firstChange < 0 || index < firstChange ? index : index + before.length - after.length;
    return (before[source] === after[index] && ends[source]) || usual;
  };
  return after.map((line, index) => (index < after.length - 1 ? line + endOf(index) : line)).join("");
}

/**
 * The bytes of an edited file, in the original's encoding, byte order mark and line ends.
 * Text that a Windows code page cannot hold turns the file into UTF-8 rather than lose characters.
 */
export function encodeLike(
  original: Uint8Array | null | undefined,
  newText: string,
): Uint8Array<ArrayBuffer> {
  if (!original) return new TextEncoder().encode(newText);
  const { text, encoding, bom } = decodeText(original);
  const edited = (bom ? "\ufeff" : "") + restoreLineEnds(text, newText.replace(/^\ufeff/, ""));
  if (encoding === "utf-16le" || encoding === "utf-16be") return encodeUtf16(edited, encoding === "utf-16le");
  const singleByte = encoding === "utf-8" ? undefined : encodeSingleByte(edited, alphabetOf(encoding));
  return singleByte ?? new TextEncoder().encode(edited);
}
