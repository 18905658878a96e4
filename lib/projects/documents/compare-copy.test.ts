import fc from "fast-check";
import { expect, test } from "vitest";
import { compareCopy } from "./compare-copy";

/** One letter a revision; "-" is a deletion. */
const history = (letters) => [...letters].map((letter) => (letter === "-" ? null : letter));

test.each([
  ["a new file", "a", "", undefined, "newer"],
  ["bytes that the board has held", "a", "ab", undefined, "older"],
  ["a file that was deleted on the board", "a", "ab-", undefined, "older"],
  ["a changed file that was deleted on the board", "x", "a-", undefined, "conflict"],
  ["other bytes and no base", "x", "a", undefined, "conflict"],
  ["an edit here", "x", "ab", "ab", "newer"],
  ["a deletion here", "-", "ab", "ab", "newer"],
  ["an edit on the board", "b", "abc", "ab", "older"],
  ["an undo on the board", "b", "aba", "ab", "older"],
  ["a file brought back on the board", "-", "aa", "a-", "older"],
  ["a copy that git brought halfway", "b", "abc", "a", "older"],
  ["edits on both sides", "x", "abc", "ab", "conflict"],
  ["an earlier version copied over the checkout", "a", "ab", "ab", "conflict"],
  ["a restored board", "c", "ab", "abc", "newer"],
  ["a restored board that lost the file", "a", "", "a", "newer"],
  ["a restored board that lost a deletion", "-", "a", "a-", "newer"],
  ["a restored board that lost an undo", "a", "ab", "aba", "newer"],
  ["a restored board, edited to the same revision number", "b", "ax", "ab", "conflict"],
  ["a restored board, edited past that number", "b", "axy", "ab", "conflict"],
  ["a restored board on which the file was deleted", "b", "a-", "ab", "conflict"],
  ["a restored board that another checkout brought halfway", "d", "ac", "abcd", "newer"],
  ["a restored board that another checkout brought further", "c", "acx", "abc", "older"],
  ["a base of one hash that the board knows", "b", "abc", "b", "older"],
  ["a base of one hash that the board has lost", "b", "a", "b", "conflict"],
])("%s", (_, copy, board, base, standing) => {
  expect(compareCopy(history(copy)[0], history(board), base && history(base))).toBe(standing);
});

test("no side is replaced unless the other has seen its bytes", () => {
  const letters = fc.stringMatching(/^([a-d]{1,5}-?)?$/).map(history);
  fc.assert(
    fc.property(fc.constantFrom(..."abcde"), letters, letters, (copy, board, base) => {
      const standing = compareCopy(copy, board, base);
      if (standing === "older") expect(board).toContain(copy);
      if (standing === "newer" && board.at(-1)) expect(base).toContain(board.at(-1));
    }),
    { seed: 12, numRuns: 2000 },
  );
});
