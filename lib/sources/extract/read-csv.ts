import Papa from "papaparse";
import { groupBy } from "@/lib/core/group-by";
import { tableOf } from "./markdown";
import type { Reading } from "./types";

/** In a tie the earlier wins, since it is less likely to be part of a value. */
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_CHARACTERS = 50_000;

const parse = (text: string, delimiter: string) => Papa.parse<string[]>(text, { delimiter, newline: "\n" });

export function readCsv(file: string): Reading {
  const [declaration = "", declared] = /^"?sep=(.)"?\n/i.exec(file) ?? [];
  // After a space, an opening quotation mark would be read as part of the value.
  const text = file.slice(declaration.length).replace(/("[^"]*")|(?<=[,;]) +(?=")/g, "$1");
  const separator = declared ?? guessSeparator(text.slice(0, SAMPLE_CHARACTERS));
  const { data, errors } = parse(text, separator);
  if (!errors[0]) return { text: tableOf(data) };
  const rows = text.split("\n").flatMap((line) => {
    const row = parse(line, separator);
    return row.errors.length ? [line.split(separator)] : row.data;
  });
  const stray = `Row ${(errors[0].row ?? 0) + 1} has a stray quotation mark, so each line was read as one row.`;
  return { text: tableOf(rows), warnings: [stray] };
}

/** Papa Parse's own guess is misled by title rows and by decimal commas. */
function guessSeparator(sample: string): string {
  const isOneColumnOfDecimals = /^[^,\n]*(\n+-?\d+(,\d+)?)+\n*$/.test(sample.replace(/\n-?\d*,?$/, ""));
  if (isOneColumnOfDecimals && !/[\t;|]/.test(sample)) return "\t";
  const withoutDecimalCommas = sample.replace(/^.*$/gm, (line) =>
    /[\t;|]/.test(line) ? line.replace(/(?<=\d),(?=\d)/g, "") : line,
  );
  const scores = SEPARATORS.map((separator) => fit(withoutDecimalCommas, separator));
  return SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ",";
}

/** Higher the more rows a separator splits, and the more of those have the same width. */
function fit(sample: string, separator: string): number {
  const { data, errors } = parse(sample, separator);
  const widths = data.map((row) => row.length).filter((width) => width > 1);
  const counts = [...groupBy(widths, (width) => width).values()].map(({ length }) => length);
  const rows = data.filter((row) => row.join("").trim() || row.length > 1).length || 1;
  return (3 * widths.length + Math.max(0, ...counts) - Math.min(errors.length, widths.length)) / rows;
}
