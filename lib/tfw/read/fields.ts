import type { Outline } from "../markdown/outline";

type Field = { value: string; line: number };

/** Every "Name: value" whose name matches: on a line, as a row of two cells, or with its value in a list below. */
export function fieldsNamed({ blocks }: Pick<Outline, "blocks">, name: string): Field[] {
  const pattern = new RegExp(`^\\P{L}{0,6}(?:${name})(?: \\([^)]*\\))?(?: ?[:—–]| -|$) ?(.*)`, "iu");
  return blocks.flatMap((block, index) => {
    if (block.type === "table")
      return block.rows.flatMap(({ cells, line }) =>
        cells.length === 2 && pattern.test(cells[0]?.text ?? "") ? { value: cells[1]?.text ?? "", line } : [],
      );
    const value = pattern.exec(block.text)?.[1];
    if (value === undefined) return [];
    if (value) return { value, line: block.line };
    const below: Field[] = [];
    for (const next of blocks.slice(index + 1, index + 100)) {
      if (next.type === "table" || next.type === "heading") break;
      if (block.type === "item" ? next.level <= block.level : below.length > 0 && next.type !== "item") break;
      below.push({ value: next.text, line: next.line });
    }
    return below;
  });
}
