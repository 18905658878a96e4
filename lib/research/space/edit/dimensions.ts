import { AppError } from "@/lib/core/errors";
import {
  addColumn,
  byColumn,
  insertRow,
  removeColumn,
  removeRowAt,
  rowAt,
  setCells,
} from "@/lib/tfw/edit/table";
import { asCell, rangeOfLine } from "@/lib/tfw/edit/text";
import type { TableBlock } from "@/lib/tfw/markdown/outline";
import { dimensionLayout } from "@/lib/tfw/read/dimensions";
import type { SpaceDimension } from "../contracts";
import { matchDimension, matchExactly } from "../match";
import { followAlternatives, type DimensionEdit } from "./follow-alternatives";
import { markRemoved } from "../removal";
import { removePairs } from "./pairs";
import { idsIn, reword } from "./reword";
import type { StageFiles, TableSpec } from "./stage-files";

type Named = Pick<SpaceDimension, "id" | "name" | "alternatives">;

const columnFor = (alternative: number) =>
  `Alt ${alternative < 26 ? String.fromCharCode(65 + alternative) : alternative + 1}`;

const DIMENSIONS: TableSpec = {
  stage: "gather",
  heading: "Dimensions",
  topic: "dimensions",
  header: ["Dimension", columnFor(0), columnFor(1)],
  fits: (table) => dimensionLayout(table) !== undefined,
};

export function requireDimension(files: StageFiles, position: number): SpaceDimension {
  const dimension = files.space.dimensions[position];
  if (!dimension) throw new AppError("invalid", `There is no dimension at position ${position}.`);
  return dimension;
}

function assertDistinct(names: string[], what: string): void {
  const twice = names.find(
    (name, at) => names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < at,
  );
  if (twice) throw new AppError("invalid", `Two ${what} are named "${twice}".`);
}

/** A table with one column of alternatives lists them all there; any other gets a column for each. */
function widen(files: StageFiles, spec: TableSpec, needed: number): void {
  for (let round = 0; round < needed; round++)
    files.changeTable(spec, (text, table) => {
      const width = dimensionLayout(table)?.columns.length ?? 1;
      return width === 1 || width >= needed ? text : addColumn(text, table, columnFor(width));
    });
}

/** Takes away the columns that `widen` added, of the first `vacated`, once they are empty. */
function narrow(files: StageFiles, vacated: number): void {
  for (let alternative = vacated - 1; alternative >= 2; alternative--)
    files.changeTables((text, table) => {
      const last = table.header.length - 1;
      const { start, end } = rangeOfLine(text, table.line + 1);
      const isSpare =
        DIMENSIONS.fits(table) &&
        table.header[last]?.text === columnFor(alternative) &&
        text.slice(start, end).endsWith("| --- |") &&
        table.rows.every(({ cells }) => !cells[last]?.markdown);
      return isSpare ? removeColumn(text, table, last) : text;
    });
}

function cellsOf(table: TableBlock, { id, name, alternatives }: Named, withId: boolean) {
  const layout = dimensionLayout(table);
  const columns = layout?.columns ?? [];
  const values = columns.length === 1 ? [alternatives.join("; ")] : alternatives;
  return new Map([
    ...byColumn(
      [layout?.id, id],
      [layout?.name, asCell(withId && layout?.id === undefined ? `${id}: ${name}` : name)],
    ),
    ...columns.map((column, at) => [column, asCell(values[at] ?? "")] as const),
  ]);
}

function append(files: StageFiles, dimension: Named): void {
  widen(files, DIMENSIONS, dimension.alternatives.length);
  files.changeTable(DIMENSIONS, (text, table) => insertRow(text, table, cellsOf(table, dimension, true)));
}

/** Dimensions that were only inferred from columns are written down before one of them changes. */
function declare(files: StageFiles): void {
  const { inferred, dimensions } = files.space;
  if (inferred) for (const dimension of dimensions) append(files, dimension);
}

export function addDimension(files: StageFiles, name: string, alternatives: string[]): void {
  declare(files);
  const { dimensions } = files.space;
  assertDistinct([...dimensions.map((each) => each.name), name], "dimensions");
  assertDistinct(alternatives, "alternatives");
  const number =
    Math.max(dimensions.length, ...dimensions.map(({ id }) => Number(/\d+/.exec(id)?.[0] ?? 0))) + 1;
  append(files, { id: `D${number}`, name, alternatives });
}

/** A pair's list of alternatives under their new names, without those that are removed. */
function followList(written: string, several: number[], old: SpaceDimension, edit: DimensionEdit) {
  const names = several.map((was) => edit.alternatives.find((each) => each.was === was)?.name);
  if (several.every((was, at) => names[at] === old.alternatives[was])) return written;
  return names.filter(Boolean).join(" / ") || markRemoved(written, written);
}

export function editDimension(files: StageFiles, edit: DimensionEdit): void {
  declare(files);
  const { dimension: position, name } = edit;
  const old = requireDimension(files, position);
  const renamed = { ...old, name, alternatives: edit.alternatives.map((alternative) => alternative.name) };
  const dimensions = files.space.dimensions.with(position, renamed);
  assertDistinct(
    dimensions.map((each) => each.name),
    "dimensions",
  );
  assertDistinct(renamed.alternatives, "alternatives");

  const follow = followAlternatives(files, old, edit);
  reword(files, files.space, (cell) => {
    const { column, dimension } = cell;
    // A cell that names no dimension was placed by its alternative alone, and is found by it again.
    if (dimension === null && cell.removed) return { written: follow(cell) };
    if (dimension !== position) return {};
    const heading = column.replace(old.name, () => name);
    return {
      column: name === old.name || matchDimension(heading, dimensions) === position ? heading : name,
      written: cell.several
        ? followList(cell.written, cell.several, old, edit)
        : cell.any
          ? undefined
          : follow(cell),
    };
  });

  const { path, line } = files.space.dimensions[position] ?? old;
  const own = {
    ...DIMENSIONS,
    fits: (table: TableBlock) => DIMENSIONS.fits(table) && table.rows.some((row) => row.line === line),
  };
  widen(files, own, renamed.alternatives.length);
  files.change(path, (text) => {
    const { table, row } = rowAt(text, line);
    const hasId = row.cells.some((cell) => cell.text.startsWith(old.id));
    // An alternative that only moves to another column takes its markup along.
    const markup = new Map(row.cells.map((cell) => [asCell(cell.text), cell.markdown]));
    const changed = [...cellsOf(table, renamed, hasId)]
      .filter(([at, value]) => value !== asCell(row.cells[at]?.text ?? ""))
      .map(([at, value]) => [at, markup.get(value) ?? value] as const);
    return changed.length ? setCells(text, table, row, new Map(changed)) : text;
  });
  if (renamed.alternatives.length < old.alternatives.length) narrow(files, old.alternatives.length);
}

/** Removes a dimension with its pairs and its column in every table of configurations. */
export function removeDimension(files: StageFiles, position: number): void {
  declare(files);
  requireDimension(files, position);
  const { pairs, restingPairs } = files.space;
  removePairs(
    files,
    [...pairs, ...restingPairs].filter(({ a, b }) => a.dimension === position || b.dimension === position),
  );
  const { dimensions, configurations } = files.space;
  const known = new Set(configurations.map(({ id }) => id));
  const columns = new Set(
    configurations.flatMap(({ cells }) =>
      cells.flatMap(({ dimension, column }) => (dimension === position ? column : [])),
    ),
  );
  files.changeTables((text, table) => {
    if (!table.rows.some((row) => idsIn(row).ids.some((id) => known.has(id)))) return text;
    const column = table.header.findIndex(
      (cell) =>
        columns.has(cell.text) ||
        matchExactly(
          cell.text,
          dimensions.map(({ name }) => name),
        ) === position,
    );
    return column < 0 ? text : removeColumn(text, table, column);
  });
  const { path, line, alternatives } = requireDimension(files, position);
  files.change(path, (text) => removeRowAt(text, line));
  narrow(files, alternatives.length);
  files.removeEmptyTable(DIMENSIONS);
}
