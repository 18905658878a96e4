import { isAppError } from "@/lib/core/errors";
import { blocks, heading, listItem, paragraph, superscript, tableOf } from "../markdown";
import { warnOfPages, withPageMarks } from "../markdown";
import { checkLimit, damaged, unreadable } from "../refusals";
import type { Reading, Report } from "../types";
import { all, first, relationIdOf, type OfficePackage, type XmlElement } from "./package";

/** Placeholders that repeat on every slide or page of notes. */
const RUNNING = ["sldNum", "dt", "ftr", "hdr", "sldImg"];

export async function readSlides(office: OfficePackage, main: string, report: Report): Promise<Reading> {
  const related = await office.relationsOf(main);
  const parts = all(first(await office.read(main), "sldIdLst"), "sldId").map((id) =>
    related(relationIdOf(id)),
  );
  checkLimit("pages", parts.length);
  const pages: string[] = [];
  const [broken, blank]: [number[], number[]] = [[], []];
  let title: string | undefined;
  let size = 0;
  for (const [index, part = ""] of parts.entries()) {
    const slide = await readSlide(office, part).catch((error: unknown) => {
      if (isAppError(error, "too_large")) throw error;
    });
    if (!slide?.text) (slide ? blank : broken).push(index + 1);
    if (!index) title = slide?.title;
    checkLimit("textBytes", (size += slide?.text.length ?? 0));
    pages.push(slide?.text ?? "");
    report({ page: index + 1, pages: parts.length });
  }
  if (!size) throw broken.length ? damaged() : unreadable("has no text. Pictures of text need OCR first.");
  return {
    title,
    text: withPageMarks(pages),
    warnings: [
      ...warnOfPages("Slide", broken, "damaged, and not read"),
      ...warnOfPages("Slide", blank, "no text was found (a picture, or blank)"),
    ],
  };
}

async function readSlide(office: OfficePackage, part: string) {
  // A Fallback repeats the shape before it, for older programs.
  const slide = await office.read(part, { Fallback: () => {} });
  const related = await office.relationsOf(part);
  const shapes = all(slide, "sp", "graphicFrame");
  const titles = shapes.filter((shape) => /title$/i.test(placeholderOf(shape)) && !isSubtitle(shape));
  const title = titles.map(plainText).join(" ");
  const parts = [heading(2, title)];
  for (const shape of shapes.filter((one) => !titles.includes(one))) {
    const [chart, diagram] = [first(shape, "chart"), first(shape, "relIds")];
    if (chart) parts.push(chartMarkdown(await office.read(related(relationIdOf(chart)))));
    else if (diagram) parts.push(shapeMarkdown(await office.read(related(diagram.attributes["r:dm"]))));
    else parts.push(shapeMarkdown(shape));
  }
  const notesPart = related("notesSlide");
  const notes = notesPart ? blocks(all(await office.read(notesPart), "sp").map(shapeMarkdown)) : "";
  return { title, text: blocks([...parts, notes && heading(3, "Notes"), notes]) };
}

const placeholderOf = (shape: XmlElement) => first(shape, "ph")?.attributes.type ?? "";

const isSubtitle = (shape: XmlElement) => placeholderOf(shape) === "subTitle";

const lineText = (line: XmlElement) =>
  all(line, "r", "fld", "br")
    .map((run) => {
      const text = run.name === "br" ? "\n" : (first(run, "t")?.text ?? "");
      return Number(first(run, "rPr")?.attributes.baseline) > 0 ? superscript(text) : text;
    })
    .join("");

const plainText = (element?: XmlElement) => all(element, "p").map(lineText).join(" ");

function shapeMarkdown(shape: XmlElement): string {
  if (RUNNING.includes(placeholderOf(shape))) return "";
  const grid = first(shape, "tbl");
  if (grid) return tableOf(all(grid, "tr").map((row) => all(row, "tc").map(plainText)));
  // The placeholder for a slide's content has no type, and its layout gives it bullets.
  const hasBullets = first(shape, "ph") && !placeholderOf(shape);
  let depth = -1;
  return blocks(
    all(shape, "p").map((line) => {
      const text = paragraph(lineText(line));
      const isItem = !first(line, "buNone") && (hasBullets || all(line, "buChar", "buAutoNum").length > 0);
      if (!text) return "";
      depth = isItem ? Math.min(depth + 1, Number(first(line, "pPr")?.attributes.lvl) || 0) : -1;
      return isItem ? listItem(`${"  ".repeat(Math.max(0, depth))}-`, text) : text;
    }),
  );
}

/** A chart's figures, with a row for each category and a column for each series. */
function chartMarkdown(chart: XmlElement): string {
  const series = all(chart, "ser");
  const rows = new Map<string | undefined, string[]>();
  const columns = [all(series[0], "cat", "xVal")[0], ...series.map((one) => all(one, "val", "yVal")[0])];
  for (const [column, values] of columns.entries())
    for (const point of all(first(values, "lvl") ?? values, "pt")) {
      const row = rows.get(point.attributes.idx) ?? columns.map(() => "");
      row[column] = first(point, "v")?.text ?? "";
      rows.set(point.attributes.idx, row);
    }
  const names = series.map((one) => first(first(one, "tx"), "v")?.text ?? "");
  return blocks([paragraph(plainText(first(chart, "title"))), tableOf([["", ...names], ...rows.values()])]);
}
