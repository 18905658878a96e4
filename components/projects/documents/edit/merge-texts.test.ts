import { expect, test } from "vitest";
import { mergeTexts, unresolvedLines } from "./merge-texts";

const base = "one\ntwo\nthree\nfour\n";

test("changes to different lines are both kept", () => {
  const merged = mergeTexts(base, "ONE\ntwo\nthree\nfour\n", "one\r\ntwo\r\nthree\r\nFOUR\r\n");
  expect(merged).toBe("ONE\ntwo\nthree\nFOUR\n");
  expect(unresolvedLines(merged)).toEqual([]);
});

test("the same change on both sides is no conflict", () => {
  expect(mergeTexts(base, "one\n2\nthree\nfour\n", "one\n2\nthree\nfour\n")).toBe("one\n2\nthree\nfour\n");
});

test("changes to different words of one paragraph are both kept, unless one deletes it", () => {
  const text = "# Plan\n\nWe cache prices for an hour.\n";
  const mine = text.replace("prices", "all prices");
  expect(mergeTexts(text, mine, text.replace("an hour", "a day"))).toBe(
    "# Plan\n\nWe cache all prices for a day.\n",
  );
  expect(unresolvedLines(mergeTexts(text, mine, "# Plan\n\n"))).toHaveLength(3);
});

test("two changes to one word both stand between markers", () => {
  const merged = mergeTexts(base, base.replace("two", "mine"), base.replace("two", "other"));
  expect(merged).toBe("one\n<<<<<<< yours\nmine\n======= or\nother\n>>>>>>> theirs\nthree\nfour\n");
  expect(unresolvedLines(merged)).toEqual([2, 4, 6]);
});
