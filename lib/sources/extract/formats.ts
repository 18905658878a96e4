import { MAX_FILE_BYTES } from "@/lib/projects/documents/path-rules";

/** The extensions of the files that can become sources. */
export const SOURCE_EXTENSIONS = [
  ...[".pdf", ".docx", ".pptx", ".xlsx", ".csv", ".tsv"],
  ...[".html", ".htm", ".md", ".markdown", ".txt"],
];

export const SOURCE_LIMITS = {
  bytes: 50 * 2 ** 20,
  /** Of a PDF, or slides. */
  pages: 3000,
  /** The XML inside a Word, PowerPoint or Excel file. */
  unpackedBytes: 100 * 2 ** 20,
  /** Mammoth holds a whole document at once, in many times its size. */
  unpackedWordBytes: 25 * 2 ** 20,
  /** A source is a document, which also has to hold its front matter. */
  textBytes: MAX_FILE_BYTES - 2 ** 16,
  htmlElements: 500_000,
  htmlDepth: 1000,
  seconds: 120,
};

export const extensionOf = (name: string) => /\.[^./\\]+$/.exec(name)?.[0].toLowerCase() ?? "";

export const isSourceFile = (name: string) => SOURCE_EXTENSIONS.includes(extensionOf(name));
