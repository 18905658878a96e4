import { isInForce } from "@/lib/research/space/build-space";
import type { Cell, Space, SpaceConfiguration } from "@/lib/research/space/contracts";

/** The chosen alternative of each dimension, or null where none is. */
export type Path = (number | null)[];

export const pathOf = ({ dimensions }: Space, { cells }: SpaceConfiguration): Path =>
  dimensions.map((_, dimension) => cells.find((cell) => cell.dimension === dimension)?.alternative ?? null);

/** In the address, `0.2._` is the first alternative, the third, and none. */
export const pathToText = (path: Path) => path.map((alternative) => alternative ?? "_").join(".");

export function pathFromText({ dimensions }: Space, text: string): Path {
  const parts = text.split(".");
  return dimensions.map(({ alternatives }, dimension) => {
    const alternative = Number.parseInt(parts[dimension] ?? "");
    return alternative in alternatives ? alternative : null;
  });
}

const isOn = (path: Path, side: Cell) =>
  side.any || (side.several ?? [side.alternative]).includes(path[side.dimension ?? -1] ?? -1);

export const conflictsOn = ({ pairs }: Space, path: Path) =>
  pairs.filter((pair) => isInForce(pair) && isOn(path, pair.a) && isOn(path, pair.b));

/** Whether this alternative would clash with the rest of the path. */
export const clashes = (space: Space, path: Path, dimension: number, alternative: number) =>
  conflictsOn(space, path.with(dimension, alternative)).some(({ a, b }) =>
    [a, b].some((side) => side.dimension === dimension),
  );

export const nameOf = ({ dimensions }: Space, { dimension, alternative, written }: Cell) =>
  dimensions[dimension ?? -1]?.alternatives[alternative ?? -1] ?? (written || "Any");
