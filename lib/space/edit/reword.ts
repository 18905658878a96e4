import { headerRow, rowAt, setCells } from "@/lib/tfw/edit/table";
import { asCell } from "@/lib/tfw/edit/text";
import type { TableBlock } from "@/lib/tfw/markdown/outline";
import type { Row } from "@/lib/tfw/markdown/tables";
import { configurationIds } from "@/lib/tfw/read/configuration-words";
import type { Matched } from "../build-space";
import type { Cell } from "../contracts";
import { cellsOfSide, type Wording } from "./pairs";
import type { StageFiles } from "./stage-files";

export const cellsOf = ({ configurations, pairs }: Matched) => [
  ...configurations.flatMap(({ cells }) => cells),
  ...pairs.flatMap(({ a, b }) => [a, b]),
];

/** The configurations that a row names in one of its first two cells. */
export function idsIn({ cells }: Row) {
  const found = cells.slice(0, 2).map(({ text }) => configurationIds(text)?.ids);
  const column = found.findLastIndex(
    (ids, at) => ids && (at === 0 || !found[0] || /^\d+$/.test(cells[0]?.text ?? "")),
  );
  return { column, ids: found[column] ?? [] };
}

/** Gives cells other words, in the pairs and in every table of configurations. `to` returns what is to differ. */
export function reword(
  files: StageFiles,
  space: Matched,
  to: (cell: Cell, inPair: boolean) => Partial<Wording>,
): void {
  for (const pair of space.pairs)
    for (const side of ["a", "b"] as const) {
      const { column = pair[side].column, written = pair[side].written } = to(pair[side], true);
      if (column === pair[side].column && written === pair[side].written) continue;
      files.change(pair.path, (text) => {
        const { table, row } = rowAt(text, pair.line);
        return setCells(text, table, row, cellsOfSide(table, side, { column, written }));
      });
    }

  const cells = space.configurations.flatMap((configuration) => configuration.cells);
  const known = new Set(space.configurations.map(({ id }) => id));
  const wordingOf = (column: string | undefined, written?: string) => {
    const cell = cells.find((each) => each.column === column && (written ?? each.written) === each.written);
    return cell ? to(cell, false) : {};
  };
  files.changeTables((text, table) => {
    const rows = table.rows.filter((row) => idsIn(row).ids.some((id) => known.has(id)));
    if (!rows.length) return text;
    const edited = rows.reduceRight(
      (result, row) =>
        replace(result, table, row, (at, words) => wordingOf(table.header[at]?.text, words).written),
      text,
    );
    return headerRow(table).reduce(
      (result, header) => replace(result, table, header, (_, words) => wordingOf(words).column),
      edited,
    );
  });
}

function replace(
  text: string,
  table: TableBlock,
  row: Row,
  to: (at: number, words: string) => string | undefined,
) {
  const values = row.cells.flatMap((cell, at) => {
    const words = to(at, cell.text);
    if (words === undefined || words === cell.text) return [];
    // Words that are only put in front leave the author's own markup as it is.
    const kept = words.endsWith(` ${cell.text}`);
    return [
      [at, kept ? `${asCell(words.slice(0, -cell.text.length))} ${cell.markdown}` : asCell(words)] as const,
    ];
  });
  return values.length ? setCells(text, table, row, new Map(values)) : text;
}
