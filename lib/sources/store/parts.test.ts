import { expect, test } from "vitest";
import { partsOf, readOn, textBetween } from "./parts";

const HEAD = "---\ntitle: A\n---\n\n";

test("text before the first page is a part of its own", () => {
  const pages = (body) => partsOf(HEAD + body).map(({ page }) => page);
  expect(pages("")).toEqual([null]);
  expect(pages("<!-- page 4 -->\nA\n<!-- page 5 -->\n")).toEqual([4, 5]);
  expect(pages("Preface\n<!-- page 1 -->\nA \\<!-- page 2 -->")).toEqual([null, 1]);
});

test.each(["word ", "😀", "A line.\r\n", "字。"])("a long text of %j is cut, and loses nothing", (unit) => {
  const body = `a${unit.repeat(20_000)}`;
  const texts = partsOf(HEAD + body).map(({ start, end }) => textBetween(HEAD + body, start, end));
  expect(texts.length).toBeGreaterThan(1);
  expect(texts.every((text) => text.isWellFormed())).toBe(true);
  expect(texts.join("")).toBe(body);
});

test("each part of a long table has its head", () => {
  const table = "| Year | Ducks |\n| --- | --- |\n";
  const document = HEAD + table + "| 2020 | 7 |\n".repeat(4000);
  for (const { start, end } of partsOf(document))
    expect(textBetween(document, start, end).slice(0, table.length + 6)).toBe(`${table}| 2020`);
  expect(readOn(document, 2000, { part: 3 }).text.slice(0, table.length + 6)).toBe(`${table}| 2020`);
});

const paged = (...pages) => pages.map(([number, text]) => `<!-- page ${number} -->\n${text}\n`).join("");

test.each([
  ["pages of all sizes, one missing", paged([1, "a"], [2, "b"], [4, "word ".repeat(90)], [5, "c"])],
  ["page numbers that repeat", `Cover\n${paged([2, "a".repeat(150)], [2, "b"], [1, "c".repeat(150)])}`],
  ["no pages and no spaces", `a${"🙂".repeat(300)}`],
])("an agent that reads on gets the whole text once: %s", (_, body) => {
  const texts = [];
  for (let next = {}; next && texts.length < 20;) {
    const read = readOn(HEAD + body, 100, next);
    texts.push(read.text);
    ({ next } = read);
  }
  expect(texts.filter((text) => text.length > 100 || !text.isWellFormed())).toEqual([]);
  expect(texts.join("").replace(/\s/g, "")).toBe(body.replace(/\s/g, ""));
});

test("an agent is told where it is, and past the end, where the end is", () => {
  const read = (body, asked) => readOn(HEAD + body, 100, asked);
  const body = paged([1, "a"], [2, "b"], [3, "word ".repeat(30)]);
  expect(read(body, {})).toMatchObject({ place: "pages 1 to 2 of 3", next: { page: 3 } });
  expect(read(body, { page: 3 })).toMatchObject({ place: "page 3 of 3", next: { page: 3, part: 2 } });
  expect(() => read(body, { page: 4, part: 2 })).toThrow("ends with page 3");
  expect(read("word ".repeat(30), { page: 2 }).place).toBe("part 2 of 2");
});
