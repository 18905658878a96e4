import { byColumn, insertRow, removeRowAt } from "@/lib/tfw/edit/table";
import { asCell } from "@/lib/tfw/edit/text";
import type { TableBlock } from "@/lib/tfw/markdown/outline";
import { pairLayout } from "@/lib/tfw/read/pairs";
import type { Cell, SpacePair } from "../contracts";
import type { StageFiles, TableSpec } from "./stage-files";

export type Wording = Pick<Cell, "column" | "written">;

const PAIRS: TableSpec = {
  stage: "challenge",
  heading: "Incompatible pairs",
  topic: "pairs",
  header: ["Dimension A", "Alternative", "Dimension B", "Alternative", "Why incompatible"],
  fits: (table) => pairLayout(table) !== undefined,
};

/** The words of the cells that hold one side of a pair, in this table's layout. */
export function cellsOfSide(table: TableBlock, side: "a" | "b", { column, written }: Wording) {
  const layout = pairLayout(table);
  const [dimension, value] =
    side === "a" ? [layout?.first, layout?.values[0]] : [layout?.second, layout?.values[1]];
  return value === undefined
    ? byColumn([dimension, `${column} = ${written}`])
    : byColumn([dimension, column], [value, written]);
}

export function addPair(files: StageFiles, a: Wording, b: Wording, reason: string): void {
  files.changeTable(PAIRS, (text, table) => {
    const why = byColumn([pairLayout(table)?.reason, reason]);
    const cells = [...cellsOfSide(table, "a", a), ...cellsOfSide(table, "b", b), ...why];
    return insertRow(text, table, new Map(cells.map(([column, words]) => [column, asCell(words)])));
  });
}

export function removePairs(files: StageFiles, pairs: SpacePair[]): void {
  for (const { path, line } of pairs.toSorted((a, b) => b.line - a.line))
    files.change(path, (text) => removeRowAt(text, line));
  files.removeEmptyTable(PAIRS);
}
