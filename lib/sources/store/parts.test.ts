import { expect, test } from "vitest";
import { partsOf, textBetween } from "./parts";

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
});
