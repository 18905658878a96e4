import { headerRow, rowAt, setCells } from "@/lib/tfw/edit/table";
import { asCell } from "@/lib/tfw/edit/text";
import type { TableBlock } from "@/lib/tfw/markdown/outline";
import type { Cell as TableCell } from "@/lib/tfw/markdown/cells";
import type { Row } from "@/lib/tfw/markdown/tables";
import { configurationIds } from "@/lib/tfw/read/configuration-words";
import type { Matched } from "../build-space";
import type { Cell } from "../contracts";
import { cellsOfSide, type Wording } from "./pairs";
import type { StageFiles } from "./stage-files";

export const cellsOf = ({ configurations, pairs, restingPairs }: Matched) => [
  ...configurations.flatMap(({ cells }) => cells),
  ...[...pairs, ...restingPairs].flatMap(({ a, b }) => [a, b]),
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
  for (const pair of [...space.pairs, ...space.restingPairs])
    for (const side of ["a", "b"] as const) {
      const { column = pair[side].column, written = pair[side].written } = to(pair[side], true);
      if (column === pair[side].column && written === pair[side].written) continue;
      files.change(pair.path, (text) => {
        const { table, row } = rowAt(text, pair.line);
        const cells = cellsOfSide(table, side, { column, written });
        const old = pair[side].written;
        return replace(text, table, row, (at, words) => {
          if (!cells.has(at)) return undefined;
          const endsInValue = cells.size === 1 && column === pair[side].column && words.endsWith(old);
          return endsInValue ? words.slice(0, -old.length) + written : cells.get(at);
        });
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
    return words === undefined || words === cell.text ? [] : [[at, inMarkupOf(cell, words)] as const];
  });
  return values.length ? setCells(text, table, row, new Map(values)) : text;
}

/** Words that only come in front, or come or go at the end, leave the author's own markup as it is. */
function inMarkupOf({ text, markdown }: TableCell, words: string): string {
  if (words.endsWith(` ${text}`)) return `${asCell(words.slice(0, -text.length))} ${markdown}`;
  if (words.startsWith(`${text} `)) return `${markdown} ${asCell(words.slice(text.length))}`;
  const ending = ` ${asCell(text.slice(words.length))}`;
  return text.startsWith(`${words} `) && markdown.endsWith(ending)
    ? markdown.slice(0, -ending.length)
    : asCell(words);
}
