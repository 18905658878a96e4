/** A spreadsheet runs a cell that starts like a formula, quoted or not; behind an apostrophe it is text. */
const toCell = (text: string) => `"${text.replace(/^\s*[=+\-@＝＋－＠]/, "'$&").replaceAll('"', '""')}"`;

/** The byte order mark tells Excel that it is UTF-8. */
export const csvOf = (rows: string[][]) =>
  `\ufeff${rows.map((row) => `${row.map(toCell).join(",")}\r\n`).join("")}`;
