/** An alternative of a dimension, both by position. */
export type Pick = [dimension: number, alternative: number];

export interface Box {
  /** How many alternatives each dimension has; at most `MAX_ALTERNATIVES`. */
  sizes: number[];
  forbidden: [Pick, Pick][];
}

/** The alternatives that remain to a dimension are the bits of one integer. */
export const MAX_ALTERNATIVES = 30;

const MAX_REMEMBERED = 500_000;

class OutOfTime extends Error {}

const bitsOf = (mask: number) =>
  Array.from({ length: 32 - Math.clz32(mask) }, (_, bit) => bit).filter((bit) => mask & (1 << bit));

function bitCount(mask: number): number {
  let count = 0;
  for (let rest = mask; rest; rest &= rest - 1) count++;
  return count;
}

export const sizeOf = ({ sizes }: Box) => sizes.reduce((product, size) => product * BigInt(size), 1n);

/** Counts and lists the combinations that hold no forbidden pair, until the deadline. */
export class Combinations {
  /** For a dimension's alternative, what it rules out in each dimension. */
  private readonly rulesOut: number[][][];
  private readonly whole: number[];
  private readonly known = new Map<string, bigint>();
  private steps = 0;

  constructor(
    { sizes, forbidden }: Box,
    private readonly deadline: number,
  ) {
    this.whole = sizes.map((size) => 2 ** size - 1);
    this.rulesOut = sizes.map((size) => Array.from({ length: size }, () => sizes.map(() => 0)));
    for (const [[a, i], [b, j]] of forbidden.flatMap(([x, y]) => [[x, y] as const, [y, x] as const])) {
      const masks = this.rulesOut[a]?.[i];
      if (masks && a !== b) masks[b] = (masks[b] ?? 0) | (1 << j);
    }
  }

  /** Null if the time ran out. */
  count(): bigint | null {
    try {
      return this.countIn(this.whole, 0);
    } catch (error) {
      if (error instanceof OutOfTime) return null;
      throw error;
    }
  }

  /** In order, each as one alternative per dimension. Ends early if the time runs out. */
  *list(): Generator<number[]> {
    try {
      yield* this.listIn(this.whole, []);
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
    }
  }

  /** Many ways of choosing the first dimensions leave the same alternatives to the rest: those are counted once. */
  private countIn(open: number[], dimension: number): bigint {
    const mask = open[dimension];
    if (mask === undefined) return 1n;
    if (dimension === open.length - 1) return BigInt(bitCount(mask));
    const key = open.slice(dimension).join();
    let total = this.known.get(key);
    if (total !== undefined) return total;
    total = 0n;
    for (const [, rest] of this.choices(open, dimension)) total += this.countIn(rest, dimension + 1);
    if (this.known.size < MAX_REMEMBERED) this.known.set(key, total);
    return total;
  }

  private *listIn(open: number[], chosen: number[]): Generator<number[]> {
    if (chosen.length === open.length) return yield chosen;
    for (const [alternative, rest] of this.choices(open, chosen.length))
      if (this.known.get(rest.slice(chosen.length + 1).join()) !== 0n)
        yield* this.listIn(rest, [...chosen, alternative]);
  }

  /** The dimension's open alternatives that leave something to every later one, each with what it leaves. */
  private choices(open: number[], dimension: number) {
    if (++this.steps % 512 === 0 && performance.now() > this.deadline) throw new OutOfTime();
    const found: [number, number[]][] = [];
    for (const alternative of bitsOf(open[dimension] ?? 0)) {
      const ruledOut = this.rulesOut[dimension]?.[alternative];
      const rest = open.map((mask, other) => mask & ~(ruledOut?.[other] ?? 0));
      if (!rest.includes(0, dimension + 1)) found.push([alternative, rest]);
    }
    return found;
  }
}
