export const renderRow = (cells: string[]) => `| ${cells.join(" | ")} |`;

/** Renders a Markdown table. Cells are Markdown already, unless `toCell` converts them. */
export const renderTable = <Value = string>(
  header: Value[],
  rows: Value[][],
  toCell: (value: Value) => string = String,
) =>
  [header.map(toCell), header.map(() => "---"), ...rows.map((row) => row.map(toCell))]
    .map(renderRow)
    .join("\n");
