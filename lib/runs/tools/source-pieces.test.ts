import { expect, test } from "vitest";
import { pieceOf } from "./source-pieces";

const paged = (...pages) => pages.map(([number, text]) => `<!-- page ${number} -->\n${text}\n`).join("");

test.each([
  ["pages of all sizes, one missing", paged([1, "a"], [2, "b"], [4, "word ".repeat(90)], [5, "c"])],
  ["page numbers that repeat", `Cover\n${paged([2, "a".repeat(150)], [2, "b"], [1, "c".repeat(150)])}`],
  ["no pages and no spaces", `a${"🙂".repeat(300)}`],
])("following each piece's pointer gives the whole text once: %s", (_, body) => {
  const pieces = [];
  for (let next = {}; next;) {
    const piece = pieceOf(body, 100, next);
    pieces.push(piece.text);
    ({ next } = piece);
  }
  expect(pieces.filter((text) => text.length > 100 || !text.isWellFormed())).toEqual([]);
  expect(pieces.join("").replace(/\s/g, "")).toBe(body.replace(/\s/g, ""));
});

test("a piece says where it is, and a place past the end says where the end is", () => {
  const body = paged([1, "a"], [2, "b"], [3, "word ".repeat(30)]);
  expect(pieceOf(body, 100, {})).toMatchObject({ place: "pages 1 to 2 of 3", next: { page: 3 } });
  expect(pieceOf(body, 100, { page: 3, part: 2 }).place).toBe("page 3 of 3, part 2 of 2");
  expect(() => pieceOf(body, 100, { page: 4 })).toThrow("ends with page 3");
  expect(pieceOf("word ".repeat(30), 100, { page: 2 }).place).toBe("part 2 of 2");
});
