export const renderRow = (cells: string[]) => `| ${cells.join(" | ")} |`;

/** Cells are given as Markdown, unless `toCell` makes it of them. */
export const renderTable = <Value = string>(
  header: Value[],
  rows: Value[][],
  toCell: (value: Value) => string = String,
) =>
  [header.map(toCell), header.map(() => "---"), ...rows.map((row) => row.map(toCell))]
    .map(renderRow)
    .join("\n");
