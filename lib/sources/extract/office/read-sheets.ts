import { format } from "numfmt";
import { isAppError } from "@/lib/core/errors";
import { plural } from "@/lib/core/text";
import { blocks, heading, table, type Row } from "../markdown";
import { checkLimit, damaged } from "../refusals";
import type { Reading, Report } from "../types";
import { all, first, relationIdOf, type OfficePackage, type XmlElement } from "./package";

/** The formats that a workbook names by number alone. Dates follow the reader's country, so here they are ISO. */
const BUILT_IN: Record<string, string> = {
  ...{ 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00" },
  ...{ 12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 22: "yyyy-mm-dd h:mm" },
  ...{ 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 32: "h:mm", 33: "h:mm:ss" },
  ...{ 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)" },
  ...{ 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0" },
  ...Object.fromEntries([14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58].map((id) => [id, "yyyy-mm-dd"])),
  // A date in some East Asian countries, and a time of day in others.
  ...Object.fromEntries([34, 35, 52, 53, 55, 56].map((id) => [id, "[<1]h:mm:ss;yyyy-mm-dd"])),
};
const DAYS_FROM_1900_TO_1904 = 1462;

export async function readSheets(office: OfficePackage, main: string, report: Report): Promise<Reading> {
  const workbook = await office.read(main);
  const related = await office.relationsOf(main);
  const show = await cellReader(office, workbook, related);
  const sheets = all(workbook, "sheet");
  const [parts, warnings]: [string[], string[]] = [[], []];
  let size = 0;
  for (const [index, sheet] of sheets.entries()) {
    const { name = "", state = "visible" } = sheet.attributes;
    const rows: Row[] = [];
    let uncalculated = 0;
    const row = ({ children }: XmlElement) => {
      const cells = new Map<number, string>();
      let column = 0;
      for (const cell of children) {
        column = columnOf(cell.attributes.r) || column + 1;
        const text = show(cell);
        if (text) cells.set(column, text);
        else if (first(cell, "f") && !first(cell, "v")?.text && cell.attributes.t !== "str") uncalculated++;
        checkLimit("textBytes", (size += text.length));
      }
      if (cells.size) rows.push(cells);
    };
    await office.read(related(relationIdOf(sheet)), { row }).catch((error: unknown) => {
      if (isAppError(error, "too_large")) throw error;
      warnings.push(`Sheet "${name}": damaged, so rows may be missing.`);
    });
    if (uncalculated)
      warnings.push(`Sheet "${name}": no result is saved for ${plural(uncalculated, "formula")}.`);
    if (rows.length) parts.push(heading(2, state === "visible" ? name : `${name} (hidden)`), table(rows));
    report({ page: index + 1, pages: sheets.length });
  }
  if (!parts.length && warnings.length) throw damaged();
  return { text: blocks(parts), warnings };
}

/** 28 for "AB7". */
const columnOf = (reference = "") =>
  [...reference.replace(/\d+$/, "")].reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0);

/** Without the reading aids (`rPh`) of Japanese text. A character that XML cannot hold is written `_x000D_`. */
const stringOf = (element: XmlElement) =>
  all(element, "t", "rPh")
    .map(({ name, text }) => (name === "t" ? text : ""))
    .join("")
    .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** Makes the function that gives a cell as Excel shows it. */
async function cellReader(
  office: OfficePackage,
  workbook: XmlElement,
  related: (type: string) => string | undefined,
) {
  const strings: string[] = [];
  if (related("sharedStrings"))
    await office.read(related("sharedStrings"), { si: (item) => strings.push(stringOf(item)) });
  const styles = related("styles") ? await office.read(related("styles")) : undefined;
  const custom = new Map(
    all(first(styles, "numFmts"), "numFmt").map(({ attributes }) => [
      attributes.numFmtId,
      attributes.formatCode,
    ]),
  );
  const patterns = all(first(styles, "cellXfs"), "xf").map(
    ({ attributes: { numFmtId = "" } }) => custom.get(numFmtId) ?? BUILT_IN[numFmtId],
  );
  const startsIn1904 = /1|true/.test(first(workbook, "workbookPr")?.attributes.date1904 ?? "");

  return (cell: XmlElement): string => {
    const { t: type = "n", s: style = 0 } = cell.attributes;
    const value = first(cell, "v")?.text ?? "";
    if (type === "inlineStr") return stringOf(cell);
    if (!value) return "";
    if (type === "s") return strings[Number(value)] ?? "";
    if (type === "b") return value === "1" ? "TRUE" : "FALSE";
    if (type !== "n" || Number.isNaN(Number(value))) return value;
    return showNumber(Number(value), patterns[Number(style)], startsIn1904);
  };
}

function showNumber(value: number, pattern: string | undefined, startsIn1904: boolean): string {
  // Excel keeps 15 digits, which hides the noise of binary fractions.
  const plain = String(Number(value.toPrecision(15)));
  if (!pattern || /^general$/i.test(pattern)) return plain;
  const isShifted = startsIn1904 && /[dy]/i.test(pattern.replace(/"[^"]*"|\[[^\]]*\]|\\./g, ""));
  try {
    // A currency's country, as in [$€-407], would give its column other separators than the rest of the sheet.
    const neutral = pattern.replace(/(\[\$[^\]-]+)-[^\]]*/g, "$1");
    const shown = format(neutral, isShifted ? value + DAYS_FROM_1900_TO_1904 : value, { nbsp: false }).trim();
    // Some formats tell a loss only by its colour.
    return value < 0 && /[1-9]/.test(shown) && !/[-−(▲△]/.test(shown) ? `-${shown}` : shown;
  } catch {
    return plain;
  }
}
