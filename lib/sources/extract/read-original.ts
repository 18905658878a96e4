import { isAppError, messageOf } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { storable } from "@/lib/core/storable";
import { oneLine } from "@/lib/core/text";
import { extensionOf } from "./formats";
import { checkLimit, damaged, locked, unreadable, withName } from "./refusals";
import type { Extracted, Original, Reading, Report } from "./types";

const MAX_LABEL = 300;
const MAX_AUTHORS = 50;
const BINARY_FORMATS: Record<string, string> = {
  ".pdf": "a PDF",
  ".docx": "a Word file",
  ".pptx": "a PowerPoint file",
  ".xlsx": "an Excel file",
};

const label = (text = "") => storable(oneLine(text.replace(/\p{Cc}/gu, " ")).slice(0, MAX_LABEL));

/** The work of `extractSource`, on the calling thread. */
export async function readOriginal(original: Original, report: Report = () => {}): Promise<Extracted> {
  try {
    const { title, text, warnings = [], authors = [], ...rest } = await readByContent(original, report);
    checkLimit("textBytes", Buffer.byteLength(text));
    if (!text.trim()) throw unreadable("has no text.");
    const names = [...new Set(authors.map(label))].filter(Boolean).slice(0, MAX_AUTHORS);
    return {
      title: label(title) || label(titleFromName(original)),
      text: `${storable(text).trimEnd()}\n`,
      warnings: warnings.map(storable),
      ...(names.length > 0 && { authors: names }),
      ...rest,
    };
  } catch (error) {
    if (isAppError(error)) throw withName(original.name, error);
    log.debug("A source could not be read", { cause: messageOf(error) });
    throw withName(original.name, damaged());
  }
}

const titleFromName = ({ name, url }: Original) =>
  name === url ? name : name.replace(/^.*[/\\]/, "").replace(/(?<=.)\.[a-z]\w{1,7}$/i, "") || (url ?? name);

/** The first bytes outrank the name and the media type, which are often wrong. Each reader is loaded when needed. */
async function readByContent(original: Original, report: Report): Promise<Reading> {
  const bytes = Buffer.from(original.bytes.buffer, original.bytes.byteOffset, original.bytes.length);
  const start = bytes.toString("latin1", 0, 1024);
  const extension = original.url ? "" : extensionOf(original.name);
  const promised = BINARY_FORMATS[extension];
  const noteName = (actual: string, reading: Reading): Reading => {
    if (!extension || extension === actual) return reading;
    const misnamed = `The name ends in ${extension}, but this is ${BINARY_FORMATS[actual]} and was read as one.`;
    return promised ? { ...reading, warnings: [misnamed, ...(reading.warnings ?? [])] } : reading;
  };

  if (!bytes.length) throw unreadable("is empty.");
  // Some servers put a few bytes before a PDF's header, but a text may also mention it.
  if (start.startsWith("%PDF-") || (/%PDF-\d/.test(start) && bytes.subarray(-1024).includes("startxref")))
    return noteName(".pdf", await (await import("./pdf/read-pdf")).readPdf(bytes, report));
  if (start.startsWith("PK\x03\x04"))
    return noteName(...(await (await import("./office/read-office")).readOffice(bytes, report)));
  // Office keeps both its old formats and its locked files in this kind of container.
  if (start.startsWith("\xd0\xcf\x11\xe0"))
    throw bytes.includes("EncryptedPackage", 0, "utf16le")
      ? locked()
      : unreadable("is in an old Office format (.doc, .xls or .ppt). Save it as .docx, .xlsx or .pptx.");
  if (start.startsWith("{\\rtf")) throw unreadable("is in Rich Text Format. Save it as .docx or PDF.");
  if (promised) {
    const content = /<(!doctype html|html)/i.test(start)
      ? "it holds a web page"
      : "it is damaged or misnamed";
    throw unreadable(`is not ${promised}: ${content}. Save or download it again.`);
  }
  return (await import("./read-text")).readText(original, start);
}
