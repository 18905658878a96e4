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

/** The cells that hold one side of a pair, in this table's layout. */
export function cellsOfSide(table: TableBlock, side: "a" | "b", { column, written }: Wording) {
  const layout = pairLayout(table);
  const [dimension, value] =
    side === "a" ? [layout?.first, layout?.values[0]] : [layout?.second, layout?.values[1]];
  return value === undefined
    ? byColumn([dimension, asCell(`${column} = ${written}`)])
    : byColumn([dimension, asCell(column)], [value, asCell(written)]);
}

export function addPair(files: StageFiles, a: Wording, b: Wording, reason: string): void {
  files.changeTable(PAIRS, (text, table) => {
    const why = byColumn([pairLayout(table)?.reason, asCell(reason)]);
    return insertRow(
      text,
      table,
      new Map([...cellsOfSide(table, "a", a), ...cellsOfSide(table, "b", b), ...why]),
    );
  });
}

export function removePairs(files: StageFiles, goes: (pair: SpacePair, index: number) => boolean): void {
  for (const { path, line } of files.space.pairs.filter(goes).reverse())
    files.change(path, (text) => removeRowAt(text, line));
}
