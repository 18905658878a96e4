import { expect, test } from "vitest";
import { withinSeconds } from "./time-limit";

test("work that never ends is ended, and other work gives its result or its error", () => {
  expect(withinSeconds(0.05, () => /^(a+)+$/.test(`${"a".repeat(100)}!`))).toBeNull();
  expect(withinSeconds(60, () => [1])).toEqual([1]);
  expect(() => withinSeconds(60, () => "a".repeat(-1))).toThrow(RangeError);
});
