/** A line of the report. One without `met` is only reported. */
export interface Result {
  work: string;
  measured: string;
  target?: string;
  met?: boolean;
}

export const WARM_UP_TURNS = 3;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export async function timed(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The median milliseconds of two pieces of work that take turns, so that whatever else runs slows both alike. */
export async function race(turns: number, first: () => unknown, second: () => unknown) {
  const times: [number, number][] = [];
  for (let turn = 0; turn < WARM_UP_TURNS + turns; turn++)
    times.push([await timed(first), await timed(second)]);
  const medianOf = (side: 0 | 1) => median(times.slice(WARM_UP_TURNS).map((pair) => pair[side]));
  return [medianOf(0), medianOf(1)] as const;
}

export const duration = (ms: number) =>
  ms < 1000 ? `${ms.toPrecision(3)} ms` : `${(ms / 1000).toFixed(1)} s`;

export const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;

export const faster = (work: string, [ours, theirs]: readonly [number, number], least: number): Result => ({
  work,
  measured: `${(theirs / ours).toFixed(1)}× (${duration(ours)} against ${duration(theirs)})`,
  target: `at least ${least}× as fast`,
  met: theirs / ours >= least,
});

export const growth = (work: string, [large, small]: readonly [number, number], most: number): Result => ({
  work,
  measured: `${(large / small).toFixed(2)}× (${duration(large)} against ${duration(small)})`,
  target: `at most ${most}× the time`,
  met: large / small <= most,
});
