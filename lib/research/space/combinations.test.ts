import fc from "fast-check";
import { expect, test } from "vitest";
import { Combinations, sizeOf } from "./combinations";

const boxes = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 5 }).chain((sizes) => {
  const pick = fc.nat(sizes.length - 1).chain((d) => fc.tuple(fc.constant(d), fc.nat(sizes[d] - 1)));
  const pair = fc.tuple(pick, pick).filter(([[a], [b]]) => a !== b);
  return fc.record({
    sizes: fc.constant(sizes),
    forbidden: sizes.length > 1 ? fc.array(pair, { maxLength: 14 }) : fc.constant([]),
  });
});

const byBruteForce = ({ sizes, forbidden }) =>
  sizes
    .reduce(
      (all, size) => all.flatMap((start) => [...Array(size).keys()].map((next) => [...start, next])),
      [[]],
    )
    .filter((chosen) => !forbidden.some((pair) => pair.every(([d, a]) => chosen[d] === a)));

test("counts and lists what trying every combination finds", () => {
  fc.assert(
    fc.property(boxes, (box) => {
      const expected = byBruteForce(box);
      const combinations = new Combinations(box, Infinity);
      expect(combinations.count()).toBe(BigInt(expected.length));
      expect([...combinations.list()]).toEqual(expected);
    }),
    { seed: 45, numRuns: 300 },
  );
});

test("counts ten dimensions of six: the colourings of a ring", () => {
  const sizes = Array(10).fill(6);
  const forbidden = sizes.flatMap((_, d) =>
    [...Array(6).keys()].map((a) => [
      [d, a],
      [(d + 1) % 10, a],
    ]),
  );
  expect(sizeOf({ sizes, forbidden })).toBe(6n ** 10n);
  expect(new Combinations({ sizes, forbidden }, Infinity).count()).toBe(5n ** 10n + 5n);
});

test("gives no number once the time is up", () => {
  const sizes = Array(14).fill(14);
  const forbidden = sizes.flatMap((_, d) =>
    [...Array(d).keys()].flatMap((e) =>
      sizes.map((_, a) => [
        [d, a],
        [e, a],
      ]),
    ),
  );
  expect(new Combinations({ sizes, forbidden }, 0).count()).toBeNull();
});
