import { expect, test } from "vitest";
import { linesAt, pdfOf } from "@/lib/testing/source-files";
import { SOURCE_LIMITS } from "../formats";
import { readOriginal } from "../read-original";
import { ligatureMender } from "./arabic-ligatures";
import { lineJoiner } from "./join-lines";
import { linesOf } from "./lines";
import { pageMarkdown } from "./page-markdown";

const read = (pages, trailer) => readOriginal({ name: "a.pdf", bytes: pdfOf(pages, trailer) });
const textOf = async (page) => (await read([page])).text.replace("<!-- page 1 -->", "").trim();
const backwards = (text) => [...text].reverse().join("");

test("joins lines into paragraphs, and mends words by the rest of the document", async () => {
  const lines = [
    "A long-term test of the experi-",
    "mental cache gave a well-",
    "known and long-",
    "term result",
    "",
    "# 2",
  ];
  expect(await textOf([{ text: "Results", y: 730, size: 16 }, ...linesAt(lines)])).toBe(
    "## Results\n\nA long-term test of the experimental cache gave a well-\nknown and long-term result\n\n\\# 2",
  );
});

test("keeps a hyphen that stands for the end of a later word", async () =>
  expect(await textOf(linesAt(["Es steigen die Ein-", "und Ausfuhren"]))).toContain("Ein-\nund"));

test("justified words that stand far apart are no table, also where nouns have capitals", () => {
  const line = (y, words) =>
    words.map(([str, left, right]) => ({ str, width: right - left, transform: [10, 0, 0, 10, left, y] }));
  const items = [
    line(700, [
      ["Die", 0, 15],
      ["Studie", 45, 75],
      ["zeigt,", 105, 130],
      ["dass", 160, 200],
    ]),
    line(688, [
      ["Firmen", 0, 35],
      ["ihre", 60, 80],
      ["neuen", 115, 145],
      ["Werke", 170, 200],
    ]),
  ];
  expect(pageMarkdown(linesOf(items.flat()), lineJoiner([]))).toBe(
    "Die Studie zeigt, dass Firmen ihre neuen Werke",
  );
});

test("turns Arabic ligatures back, and no word that has none", () => {
  const glyphs = ["و", "لا", " ", "ق", "ا", "ل", " ", "خ", "لا", "ل"]
    .reverse()
    .map((unicode) => ({ unicode }));
  expect(ligatureMender(glyphs)("وال قال خالل")).toBe("ولا قال خلال");
  expect(ligatureMender([{ unicode: "ال" }])("لا")).toBe("لا");
});

test("reads columns downwards, in whichever order they are drawn", async () => {
  const left = linesAt(["The first column starts with this line", "and goes on for a little while until"]);
  const right = linesAt(["the second column takes the words up", "and brings the sentence to its end."], {
    x: 320,
  });
  const sentence = [...left, ...right].map(({ text }) => text).join(" ");
  expect(await textOf([...left, ...right])).toBe(sentence);
  expect(await textOf([left[0], right[0], left[1], right[1]])).toBe(sentence);
});

test("keeps a table's rows, with an empty cell in its place", async () => {
  const rows = [
    ["City", "2023", "2024"],
    ["Oslo", "", "12"],
    ["Rome", "7", "9"],
  ];
  const page = rows.flatMap((row, y) => row.map((text, x) => ({ text, x: 72 + 100 * x, y: 700 - 14 * y })));
  expect(await textOf(page)).toBe(
    "| City | 2023 | 2024 |\n| --- | --- | --- |\n| Oslo |  | 12 |\n| Rome | 7 | 9 |",
  );
});

test("a cell of several lines stays in its row", async () => {
  const page = [
    [700, ["City"], ["Note"], ["Days"]],
    [680, ["Oslo"], ["Cold and", "dark"], ["12"]],
    [648, ["New", "York"], ["Loud"], ["9"]],
  ].flatMap(([y, ...cells]) => cells.flatMap((lines, column) => linesAt(lines, { x: 72 + 100 * column, y })));
  expect(await textOf(page)).toContain("| Oslo | Cold and dark | 12 |\n| New York | Loud | 9 |");
});

test("justified lines are no table", async () => {
  const page = [
    ["wide", "gaps"],
    ["stay", "text"],
  ].flatMap((words, line) =>
    words.map((text, place) => ({ text, x: 72 + 60 * place, y: 700 - 12 * line, font: "any" })),
  );
  expect(await textOf(page)).toBe("wide gaps stay text");
});

test.each([
  [linesAt(["Задержка сни-", "зилась вдвое"], { font: "any" }), "Задержка снизилась вдвое"],
  [linesAt(["日本語の文", "章です。"], { font: "japanese" }), "日本語の文章です。"],
  [linesAt([backwards("דוח )חדש( כאן")], { font: "any" }), "דוח (חדש) כאן"],
  [linesAt(["the ﬁrst ⽂"], { font: "any" }), "the first 文"],
  [
    [
      { text: "10", y: 700 },
      { text: "3", x: 83.2, y: 704, size: 7 },
    ],
    "10³",
  ],
  [
    [
      [backwards("אחוז"), 72],
      ["48", 100],
      [backwards("ירד"), 118],
      [backwards("המחיר"), 141],
    ].map(([text, x]) => ({ text, x, y: 700, font: "any" })),
    "המחיר ירד 48 אחוז",
  ],
])("reads any script (%#)", async (page, text) => expect(await textOf(page)).toBe(text));

test("headers and page numbers do not cut into a sentence", async () => {
  const pages = ["a", "b", "c"].map((letter, index) => [
    { text: "Annual report", y: 760 },
    ...linesAt([`${letter} starts`, "and", `${letter} ends`]),
    { text: `${index + 7}`, y: 40 },
  ]);
  const { text } = await read(pages);
  expect(text).toContain("a ends\n\n<!-- page 2 -->\n\nb starts");
  expect(text.match(/Annual report/g)).toHaveLength(1);
});

test("names the pages that it could not read, and keeps the rest", async () => {
  const broken = "BT /latin 10 Tf 72 700 Td (Before.) Tj ET ) ) ]";
  const info = "/Info << /Title (Survey) /Author (A. Lee; B. Roy) >>";
  const result = await read([linesAt(["First."]), [], [], broken, linesAt(["<!-- page 9 -->"])], info);
  expect(result).toMatchObject({ title: "Survey", authors: ["A. Lee", "B. Roy"] });
  expect(result.warnings).toEqual([
    expect.stringMatching(/^Page 4: damaged/),
    expect.stringMatching(/^Pages 2–3: no text/),
  ]);
  expect(result.text).toMatch(/First\.[^]*page 5 -->\n\n<\\!-- page 9/);
});

test("refuses a scan, a locked file and too many pages", async () => {
  await expect(read([[]])).rejects.toThrow("may be a scan");
  const key = `<${"ab".repeat(32)}>`;
  const lock = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`;
  await expect(read([[]], lock)).rejects.toThrow("password");
  await expect(read(Array(SOURCE_LIMITS.pages + 1).fill([]))).rejects.toThrow("more than 3,000 pages");
});
