export type Choice = "mine" | "theirs" | "both";

/** Something that both sides changed, each in its own way. Undefined stands for "removed". */
export interface Clash {
  /** Such as `stages › gather › instructions`. No two clashes of a merge have the same. */
  field: string;
  mine: unknown;
  theirs: unknown;
  canKeepBoth?: boolean;
}

/** Puts a clash to the person, and gives their choice. */
export type Ask = (clash: Clash) => Choice;

/** A value in three versions: the common base, my draft, and the one that was saved meanwhile. */
export type Sides<Value> = { base: Value; mine: Value; theirs: Value };

export const mapSides = <From, To>(sides: Sides<From>, change: (side: From) => To): Sides<To> => ({
  base: change(sides.base),
  mine: change(sides.mine),
  theirs: change(sides.theirs),
});

export const within = (field: string, part: string) => (field ? `${field} › ${part}` : part);
