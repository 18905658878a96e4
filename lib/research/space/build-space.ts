import type { Choice, Iteration } from "@/lib/tfw/types";
import type { Cell, Space, SpaceDimension, SpacePair } from "./contracts";
import { matchAlternative, matchDimension, matchExactly, meansAny } from "./match";
import { matchSeveral } from "./match-several";
import { readRemoval } from "./removal";

export type Matched = Pick<Space, "dimensions" | "inferred" | "configurations" | "pairs"> & {
  /** The pairs of a removed alternative. They stay in the files, and count again if it comes back. */
  restingPairs: SpacePair[];
};

type Written = Pick<Iteration, "dimensions" | "configurations" | "pairs">;

export const isMatched = (cell: Cell) =>
  cell.dimension !== null && (cell.any || cell.alternative !== null || cell.several !== undefined);

/** Ties what the stage files say to the dimensions that they declare. */
export function buildSpace(written: Written): Matched {
  const inferred = written.dimensions.length === 0;
  const dimensions = inferred ? dimensionsOfColumns(written) : written.dimensions;
  const columns = matchColumns(written, dimensions);

  function toCell({ dimension: column, value }: Choice, dimension: number | null): Cell {
    const alternatives = dimensions[dimension ?? -1]?.alternatives ?? [];
    const removal = alternatives.includes(value) ? undefined : readRemoval(value);
    const alternative = removal ? null : matchAlternative(value, alternatives);
    const any = !removal && alternative === null && meansAny(value);
    return { column, written: value, dimension, alternative, any, removed: !!removal?.isSure };
  }
  function toSide(side: Choice): Cell {
    const dimension =
      matchDimension(side.dimension, dimensions) ?? dimensionOfValues([side.value], dimensions);
    const several = readRemoval(side.value)
      ? undefined
      : matchSeveral(side.value, dimensions[dimension ?? -1]?.alternatives ?? []);
    return { ...toCell(side, dimension), ...(several && { several, alternative: null, any: false }) };
  }

  const listed = written.pairs.map((pair) => ({ ...pair, a: toSide(pair.a), b: toSide(pair.b) }));
  const isResting = ({ a, b }: SpacePair) => a.removed || b.removed;
  const pairs = listed.filter((pair) => !isResting(pair));
  const configurations = written.configurations.map(({ choices, ...configuration }) => {
    const cells = choices.map((choice) => toCell(choice, columns.get(choice.dimension) ?? null));
    const conflicts = pairs.flatMap((pair, index) => (holds(cells, pair) ? index : []));
    return { ...configuration, cells, conflicts };
  });
  return { dimensions, inferred, configurations, pairs, restingPairs: listed.filter(isResting) };
}

/** A pair counts once both of its sides are known, and lie in different dimensions. */
export const isInForce = ({ a, b }: SpacePair) => isMatched(a) && isMatched(b) && a.dimension !== b.dimension;

function holds(cells: Cell[], pair: SpacePair): boolean {
  const has = (side: Cell) =>
    side.any ||
    cells.some(
      (cell) =>
        cell.dimension === side.dimension &&
        (side.several ?? [side.alternative]).includes(cell.alternative ?? -1),
    );
  return isInForce(pair) && has(pair.a) && has(pair.b);
}

function valuesByColumn({ configurations }: Written) {
  const columns = new Map<string, { values: Set<string>; path: string; line: number }>();
  for (const { choices, path, line } of configurations)
    for (const { dimension, value } of choices) {
      const column = columns.get(dimension) ?? { values: new Set<string>(), path, line };
      columns.set(dimension, column);
      if (!meansAny(value)) column.values.add(value);
    }
  return [...columns].map(([name, { values, ...place }]) => ({ name, values: [...values], ...place }));
}

const dimensionsOfColumns = (written: Written): SpaceDimension[] =>
  valuesByColumn(written)
    .filter(({ values }) => values.length)
    .map(({ name, values, path, line }, index) => {
      const [, id = `D${index + 1}`, rest = name] = /^(D\d+)\s*[:.]\s*(.+)/.exec(name) ?? [];
      return { id, name: rest, alternatives: values, path, line };
    });

/** By its heading; or else, for a dimension that no heading names, by what stands under it. */
function matchColumns(written: Written, dimensions: SpaceDimension[]) {
  const columns = valuesByColumn(written);
  const matched = new Map(columns.map(({ name }) => [name, matchDimension(name, dimensions)]));
  for (const { name, values } of columns) {
    const found = matched.get(name) ?? dimensionOfValues(values, dimensions);
    if (![...matched.values()].includes(found)) matched.set(name, found);
  }
  return matched;
}

function dimensionOfValues(values: string[], dimensions: SpaceDimension[]): number | null {
  const found = dimensions.flatMap(({ alternatives }, index) =>
    values.some((value) => matchExactly(value, alternatives) !== null) ? index : [],
  );
  return found.length === 1 ? (found[0] ?? null) : null;
}
