import path from "node:path";
import { getDocumentProxy } from "unpdf";
import { env } from "@/lib/core/env";
import { isBuilt } from "@/lib/core/processes/entries";
import { warnOfPages, withPageMarks } from "../markdown";
import { checkLimit, damaged, locked, unreadable } from "../refusals";
import type { Reading, Report } from "../types";
import { glyphsOf, hasArabic, ligatureMender } from "./arabic-ligatures";
import { lineJoiner } from "./join-lines";
import { linesOf, type Line } from "./lines";
import { pageMarkdown } from "./page-markdown";
import { withoutRunningLines } from "./running-lines";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

/** What programs write when nobody has given a title. */
const NO_TITLE = /^(untitled|Microsoft \w+ - |PowerPoint Presentation$)|\.(docx?|dvi|tex|pdf|indd|qxd)$/i;

/** Many Chinese, Japanese and Korean PDFs name a standard map from codes to characters, and do not hold it. */
const cMapFolder = () => path.join(env.packageRoot(), isBuilt ? "dist" : "node_modules/pdfjs-dist", "cmaps");

const open = (bytes: Uint8Array, stopAtErrors: boolean) =>
  // PDF.js takes the buffer over, so it gets a copy.
  getDocumentProxy(new Uint8Array(bytes), {
    stopAtErrors,
    verbosity: 0,
    // Pictures are never needed, but in the strict reading it is an error to pass one over.
    maxImageSize: stopAtErrors ? -1 : 0,
    cMapUrl: `${cMapFolder()}/`,
    standardFontDataUrl: undefined,
  }).catch((error: unknown) => {
    throw (error as Error).name === "PasswordException" ? locked() : damaged();
  });

export async function readPdf(bytes: Uint8Array, report: Report): Promise<Reading> {
  const pdf = await open(bytes, true);
  let lenient: Pdf | undefined;
  const openLenient = async () => (lenient ??= await open(bytes, false));
  try {
    checkLimit("pages", pdf.numPages);
    const pages: Line[][] = [];
    const broken = new Set<number>();
    let size = 0;
    for (let page = 1; page <= pdf.numPages; page++) {
      const lines = await readPage(pdf, page, openLenient).catch(async () => {
        broken.add(page);
        return readPage(await openLenient(), page, openLenient).catch(() => []);
      });
      for (const line of lines) size += line.text.length;
      checkLimit("textBytes", size);
      pages.push(lines);
      report({ page, pages: pdf.numPages });
    }
    return { ...(await detailsOf(pdf)), ...compose(pages, broken) };
  } finally {
    await Promise.all([pdf.destroy(), lenient?.destroy()]);
  }
}

async function readPage(pdf: Pdf, number: number, openLenient: () => Promise<Pdf>): Promise<Line[]> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  page.cleanup();
  const texts = items.filter((item) => "str" in item);
  if (!texts.some(({ str }) => hasArabic(str))) return linesOf(texts);
  const mend = ligatureMender(await glyphsOf(await (await openLenient()).getPage(number)).catch(() => []));
  return linesOf(texts.map((item) => ({ ...item, str: mend(item.str) })));
}

/** A font that does not say which characters its shapes are gives control and private-use codes. */
function isGarbled(lines: Line[]): boolean {
  const text = lines.map((line) => line.text).join("");
  return (text.match(/[\p{Cc}\p{Co}\uFFFD]/gu)?.length ?? 0) > text.length / 4;
}

function compose(pages: Line[][], broken: Set<number>): Reading {
  const numbersWhere = (test: (lines: Line[], number: number) => boolean) =>
    pages.flatMap((lines, index) => (test(lines, index + 1) ? [index + 1] : []));
  const garbled = numbersWhere(isGarbled);
  const bodies = withoutRunningLines(pages.map((lines) => (isGarbled(lines) ? [] : lines)));
  if (bodies.every((lines) => !lines.length)) {
    if (broken.size) throw damaged();
    const cause = garbled.length ? "its fonts do not say which letters they draw" : "it may be a scan";
    throw unreadable(`has no text that can be read: ${cause}. Run it through OCR first.`);
  }
  const blank = numbersWhere(
    (lines, number) => !bodies[number - 1]?.length && !broken.has(number) && !isGarbled(lines),
  );
  const join = lineJoiner(bodies.flat().map((line) => line.text));
  return {
    text: withPageMarks(bodies.map((lines) => pageMarkdown(lines, join))),
    warnings: [
      ...warnOfPages("Page", [...broken], "damaged, so text may be missing"),
      ...warnOfPages("Page", blank, "no text was found (a scan, a picture, blank or damaged)"),
      ...warnOfPages("Page", garbled, "not read, because the fonts do not say which letters they draw"),
    ],
  };
}

/** A PDF's dates say when the file was made, not when its text was published, so they are left out. */
async function detailsOf(pdf: Pdf) {
  const { info } = await pdf.getMetadata().catch(() => ({ info: {} }));
  const { Title, Author } = info as Record<string, unknown>;
  return {
    title: typeof Title === "string" && !NO_TITLE.test(Title) ? Title : undefined,
    authors: typeof Author === "string" ? Author.split(";") : [],
  };
}
