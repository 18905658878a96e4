import type { Line, Span } from "./lines";

// Distances are in units of the font's size.
const LINE_STEP = 1.45;
/** Text that starts further up than this is the page's next column, not a row's next cell. */
const TALLEST_ROW = 7;

const isRightUnder = (lower: Span, upper: Span) =>
  lower.y < upper.y &&
  upper.y - lower.y < LINE_STEP * lower.size &&
  lower.left < upper.right &&
  lower.right > upper.left;

const stacked = (upper: Span, lower: Span): Span => ({
  ...lower,
  text: `${upper.text}\n${lower.text}`,
  left: Math.min(upper.left, lower.left),
  right: Math.max(upper.right, lower.right),
});

const withCells = (line: Line, cells: Span[]): Line => ({
  ...line,
  cells,
  text: cells.map(({ text }) => text).join(" "),
  left: cells[0]?.left ?? 0,
  right: cells.at(-1)?.right ?? 0,
});

/** A table is drawn cell by cell, so a cell of several lines breaks its row up. This makes such a row one line. */
export function joinWrappedCells(lines: Line[], hasCells: (line: Line) => boolean): Line[] {
  const rows: Line[] = [];
  for (const line of lines) {
    const row = rows.at(-1);
    const [first, ...rest] = line.cells;
    const [last, beforeLast] = [row?.cells.at(-1), row?.cells.at(-2)];
    if (!row || !first || !last || line.isRightToLeft) rows.push(line);
    else if (
      hasCells(row) &&
      isRightUnder(first, last) &&
      first.left > (beforeLast?.right ?? 0) &&
      // A figure under a figure belongs to the next row.
      /\p{L}/u.test(last.text)
    )
      rows.splice(-1, 1, withCells(line, [...row.cells.slice(0, -1), stacked(last, first), ...rest]));
    else if (line.left > row.right && line.y > row.y && line.y - row.y < TALLEST_ROW * line.size) {
      rows.pop();
      const cells = row.cells.length > 1 ? row.cells : [withLinesAbove(last, rows, line)];
      rows.push(withCells(row, [...cells, ...line.cells]));
    } else rows.push(line);
  }
  return rows;
}

/** Takes from `rows` the earlier lines of a row's first cell, which reach as far above `next` as the cell does below. */
function withLinesAbove(bottom: Span, rows: Line[], next: Line): Span {
  const ceiling = 2 * next.y - bottom.y + 1;
  let [cell, top] = [bottom, bottom];
  for (let above; (above = rows.at(-1)); top = above) {
    if (above.cells.length > 1 || above.y > ceiling || above.right > next.left || !isRightUnder(top, above))
      break;
    cell = stacked(above, cell);
    rows.pop();
  }
  return cell;
}
