import { afterId, leadingIds } from "../ids";
import { isBlank, plain } from "../markdown/inline";
import type { Outline, TableBlock } from "../markdown/outline";
import type { DimensionFact } from "../types";
import { columnsNamed, columnsOf, idColumn, mostly, nameOf, valueAt } from "./columns";

export const DIMENSION = /^(?:dimension|dim\b|axis|factor|измерени|размерност|ось|фактор)/i;
export const ALTERNATIVE = /^(?:alt|option|value|альт|вариант|значени|[A-F]$)/i;
const REMARKS = /^(?:notes?|comments?|description|why|source|примечани|коммент|описание|источник)/i;

/** Which columns hold what, if this is a table of dimensions. */
export function dimensionLayout(table: TableBlock) {
  const [titled, second] = columnsNamed(table, DIMENSION);
  const named = columnsNamed(table, ALTERNATIVE);
  const id = idColumn(table);
  const inSection = table.section.topic === "dimensions";
  const hasIds = inSection && mostly(table, 0, (text) => /^[DД]\d/.test(text));
  const name = titled ?? (hasIds ? Number(id === 0) : undefined);
  if (name === undefined || second !== undefined) return undefined;
  if (!inSection && !(named.length > 1 && /^(?:alt|альт)/i.test(nameOf(table, named[0] ?? 0))))
    return undefined;
  const others = columnsOf(table).filter(
    (column) => column !== name && column !== id && !REMARKS.test(nameOf(table, column)),
  );
  return { name, id, columns: named.length > 0 ? named : others };
}

/** "disk / memory", "disk; memory", "(a) disk (b) memory", or else by commas. */
function splitList(markdown: string) {
  const parts = markdown.split(/<br ?\/?>|;| [/·|] |\\\||(?:^| )\(\p{L}\) /iu).filter(Boolean);
  return (parts.length > 1 ? parts : markdown.split(/, | vs\.? /)).map(plain);
}

/** "None" is an alternative like any other. */
const isAlternative = (text: string) => /^(?:none|нет)$/i.test(text) || !isBlank(text);

export function readDimensions({ tables }: Outline): DimensionFact[] {
  const dimensions: DimensionFact[] = [];
  for (const table of tables) {
    const layout = dimensionLayout(table);
    if (!layout) continue;
    const { name, id, columns } = layout;
    for (const row of table.rows) {
      const alternatives = columns
        .flatMap((column) => row.cells[column] ?? [])
        .filter(({ inline }) => !inline.withdrawn)
        .flatMap(({ markdown, text }) => (columns.length === 1 ? splitList(markdown) : text))
        .filter(isAlternative);
      const title = valueAt(row, name);
      const found = leadingIds(title ?? "");
      const named = (found && afterId(found.rest)) || title;
      const above = dimensions.at(-1);
      // Some tables give each alternative a row.
      if (above && columns.length === 1 && (named ?? above.name) === above.name)
        above.alternatives.push(...alternatives);
      else if (named)
        dimensions.push({
          id: (found ?? leadingIds(valueAt(row, id) ?? ""))?.ids[0] ?? `D${dimensions.length + 1}`,
          name: named,
          alternatives,
          line: row.line,
        });
    }
  }
  return dimensions;
}
