import { afterId, leadingIds, type IdReader } from "../ids";
import { isBlank, plain } from "../markdown/inline";
import type { Block, Outline, TableBlock } from "../markdown/outline";
import type { DimensionFact } from "../types";
import { columnsNamed, columnsOf, idColumn, mostly, nameOf, valueAt } from "./columns";
import { entriesOf, isNamed, numberedEntries, type Wanted } from "./entries";

export const DIMENSION = /^(?:dimension|dim\b|axis|factor|измерени|размерност|ось|фактор)/i;
export const ALTERNATIVE = /^(?:alt|option|value|альт|вариант|значени|[A-F]$)/i;
const REMARKS = /^(?:notes?|comments?|description|why|source|примечани|коммент|описание|источник)/i;
const LETTERED = /^(?:(?:alt\.?|option|вариант) )?\(?\p{L}(?:[:.)]| [—–-]) /iu;

const readId: IdReader = (text) => {
  const found = leadingIds(text.replace(/^(?:dimension|axis|измерение|ось) D?(?=\d)/i, "D"));
  return found?.ids[0]?.startsWith("D") ? found : undefined;
};

/** Which columns hold what, if this is a table of dimensions. */
export function dimensionLayout(table: TableBlock) {
  const [titled, second] = columnsNamed(table, DIMENSION);
  const named = columnsNamed(table, ALTERNATIVE);
  const id = idColumn(table);
  const inSection = table.section.topic === "dimensions";
  const hasIds = inSection && mostly(table, 0, readId);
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

function fromTables(tables: TableBlock[]): DimensionFact[] {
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

/** The outermost items of a list, or else the rows of a table, without their letters. */
function alternativesIn(below: Block[]) {
  const items = below.flatMap((block) => (block.type === "item" ? block : []));
  const rows = below.find((block) => block.type === "table")?.rows ?? [];
  const texts =
    items.length > 0
      ? items.flatMap((item) =>
          item.level === items[0]?.level && !REMARKS.test(item.text.split(": ").at(-2) ?? "")
            ? item.text
            : [],
        )
      : rows.flatMap(({ cells }) => cells.find(({ text }) => !/^(?:alt )?\S$/i.test(text))?.text ?? []);
  return texts.map((text) => text.replace(LETTERED, ""));
}

/** "where the data lives", or two clauses around a comma. */
const isDescription = (text: string) =>
  /^(?:where|how|what|who|when|which|whether|где|как|что|кто|когда|како\p{L}+) [^:]*$/iu.test(text) ||
  /^(?:[^\s,;/]+ ){3,}[^\s,;/]+, [^,;/]+$/.test(text);

function fromProse(outline: Outline): DimensionFact[] {
  const isOwn: Wanted = ({ section }) => section.topic === "dimensions";
  const named = entriesOf(outline, readId, isOwn);
  // "Измерения" are also measurements.
  const mayNumber: Wanted = (passage) => isOwn(passage) && !/: \d[^,]*, \d/.test(passage.text);
  return (named.length > 0 ? named : numberedEntries(outline, "D", mayNumber)).flatMap((entry) => {
    const title = afterId(entry.rest);
    const [name = title, ...listed] = title.split(/: | [—–] /);
    const below = alternativesIn(entry.below);
    const inLine = listed.join(": ").replace(/\.$/, "");
    const alternatives = (below.length > 0 ? below : isDescription(inLine) ? [] : splitList(inLine)).filter(
      isAlternative,
    );
    if (!entry.ids[0] || alternatives.length < 2 || !isNamed(entry.passage, entry)) return [];
    return { id: entry.ids[0], name: name.replace(/:$/, ""), alternatives, line: entry.passage.line };
  });
}

export function readDimensions(outline: Outline): DimensionFact[] {
  const tabled = fromTables(outline.tables);
  // Beside a table, a list is remarks on it, but a heading may be a dimension of its own.
  const headings = new Set(outline.passages.flatMap(({ type, line }) => (type === "heading" ? line : [])));
  const isOwn = ({ id, line }: DimensionFact) =>
    headings.has(line) && !tabled.some((other) => other.id === id);
  return [...fromProse(outline).filter((fact) => tabled.length === 0 || isOwn(fact)), ...tabled];
}
