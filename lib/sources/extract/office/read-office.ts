import { unreadable } from "../refusals";
import type { Reading, Report } from "../types";
import { first, openPackage, type OfficePackage } from "./package";

/** What Office and its libraries write when nobody has given a title. */
const NO_TITLE = /^(PowerPoint Presentation|Word Document|Presentation\d*)$/;

/** Gives the extension that the file should have, and its reading. */
export async function readOffice(bytes: Buffer, report: Report): Promise<[string, Reading]> {
  const office = await openPackage(bytes);
  const related = await office.relationsOf("");
  const main = related("officeDocument") ?? "";
  const [extension, reading] = await readMain(office, main, report);
  const properties = await office.read(related("core-properties")).catch(() => undefined);
  const title = first(properties, "title")?.text.replace(NO_TITLE, "") || reading.title;
  return [extension, { ...reading, title, authors: first(properties, "creator")?.text.split(";") }];
}

async function readMain(office: OfficePackage, main: string, report: Report): Promise<[string, Reading]> {
  if (main.startsWith("word/")) return [".docx", await (await import("./read-word")).readWord(office)];
  if (main.startsWith("ppt/"))
    return [".pptx", await (await import("./read-slides")).readSlides(office, main, report)];
  if (/^xl\/.*\.xml$/.test(main))
    return [".xlsx", await (await import("./read-sheets")).readSheets(office, main, report)];
  throw unreadable(
    "is a zip, but no .docx, .pptx or .xlsx file. Unpack it, or save it in one of those formats.",
  );
}
