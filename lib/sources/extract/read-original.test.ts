import fc from "fast-check";
import iconv from "iconv-lite";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { toString } from "mdast-util-to-string";
import { gfm } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { zipOf } from "@/lib/core/zip";
import { linesAt, pdfOf } from "@/lib/testing/source-files";
import { PAGE_MARKER } from "@/lib/tfw/evidence/source-file";
import { extractSource } from "./extract-source";
import { SOURCE_LIMITS } from "./formats";
import { paragraph, tableOf } from "./markdown";
import { readOriginal } from "./read-original";

const read = (name, content, more = {}) => readOriginal({ name, bytes: Buffer.from(content), ...more });
const rowsOf = async (csv) =>
  (await read("a.csv", csv)).text
    .trim()
    .split("\n")
    .filter((line) => !line.startsWith("| ---"));
const parse = (markdown) =>
  fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });

test("reads on a thread, with progress by page", async () => {
  const progress = [];
  const bytes = pdfOf([linesAt(["One."]), linesAt(["Two."])]);
  expect(
    await extractSource({ name: "a.b.pdf", bytes }, { onProgress: (step) => progress.push(step) }),
  ).toEqual({
    title: "a.b",
    text: "<!-- page 1 -->\n\nOne.\n\n<!-- page 2 -->\n\nTwo.\n",
    warnings: [],
  });
  expect(progress).toEqual([1, 2].map((page) => ({ page, pages: 2 })));
  const large = { name: "big.pdf", bytes: Buffer.allocUnsafe(SOURCE_LIMITS.bytes + 1) };
  await expect(extractSource(large)).rejects.toThrow("big.pdf is larger than 50 MB");
});

const OLD_OFFICE = Buffer.from("d0cf11e0a1b11ae1", "hex");

test.each([
  ["a.txt", "", "a.txt is empty"],
  ["a.csv", " \n,,\n", "has no text"],
  ["a.doc", OLD_OFFICE, "old Office format"],
  ["a.xlsx", Buffer.concat([OLD_OFFICE, Buffer.from("EncryptedPackage", "utf16le")]), "password"],
  ["a.pdf", "<!DOCTYPE html><p>Sign in", "is not a PDF: it holds a web page"],
  ["a.pdf", "%PDF-1.7\nand then nothing", "damaged"],
  ["a.docx", "PK\x03\x04cut short", "damaged"],
  ["a.docx", await zipOf({ "notes.txt": "Hello" }), "is a zip, but no .docx"],
  [
    "a.txt",
    Buffer.from("89504e470d0a1a0a0000000d49484452000000010000000108060000", "hex"),
    "is not PDF, Word",
  ],
  ["a.html", "<body><noscript>Turn scripts on</noscript><script>draw()</script>", "scripts draw the page"],
  ["a.html", "<div>".repeat(100_000), "more than 1,000 deep"],
])("refuses %s with its cause (%#)", (name, content, cause) =>
  expect(read(name, content)).rejects.toThrow(cause),
);

test("goes by the content of a misnamed file, and by the media type of a page", async () => {
  const { text, warnings } = await read("a.docx", pdfOf([linesAt(["Hello."])]));
  expect([text, warnings]).toEqual([
    expect.stringContaining("Hello."),
    [expect.stringContaining("this is a PDF")],
  ]);
  const url = "http://wiki.test/a.pdf";
  expect((await read(url, "a,b", { url, mediaType: "text/csv" })).text).toContain("| a | b |");
  await expect(read(url, "GIF", { url, mediaType: "image/gif" })).rejects.toThrow("is image/gif");
});

test.each([
  ["Name;Price\nTea;1,5\nRye;2,25", ["| Name | Price |", "| Tea | 1,5 |", "| Rye | 2,25 |"]],
  [
    "Prices, 2024\nAll, net\n\na;b\n1,5;2,5",
    ["Prices, 2024", "", "All, net", "", "| a | b |", "| 1,5 | 2,5 |"],
  ],
  ["Title,,\r\n,,\r\na,b,\r\n\r\n1,2,\r\n", ["Title", "", "| a | b |", "| 1 | 2 |"]],
  [
    'a,b\n"x | y","one\ntwo"\n3\n4,5,6',
    ["| a | b |  |", "| x \\| y | one two |  |", "| 3 |  |  |", "| 4 | 5 | 6 |"],
  ],
  ["id,tags\n1,a;b\n2,c;d", ["| id | tags |", "| 1 | a;b |", "| 2 | c;d |"]],
  ["sep=:\na:b", ["| a | b |"]],
  ["Price\n1,5\n2,25\n", ["| Price |", "| 1,5 |", "| 2,25 |"]],
  ['a, "b, c"\n1, 2', ["| a | b, c |", "| 1 | 2 |"]],
  [iconv.encode("名前\t値\nчай\t1,5", "utf-16le", { addBOM: true }), ["| 名前 | 値 |", "| чай | 1,5 |"]],
])("keeps a table's rows (%#)", async (csv, rows) => expect(await rowsOf(csv)).toEqual(rows));

test.each([
  ["cp1250", "Město;Počet\nPlzeň;175 219\nČeské Budějovice;93 426"],
  ["cp1251", "Товар;Цена\nЧай;1,5"],
  ["cp1252", "Produit;Quantité;Région\nCafé;3;Île-de-France\nThé;4;Côte d'Azur"],
  ["cp1252", "Item;Price\nTea;£3\nRye;£4"],
  ["cp1253", "Πόλη;Πληθυσμός\nΑθήνα;643 452"],
  ["cp1254", "Şehir;Nüfus\nİstanbul;15 655 924\nMuğla;1 066 736\nDiyarbakır;1 818 133"],
  ["cp1256", "المدينة;السكان\nالقاهرة;10100166"],
  ["cp932", "都市;人口;備考\n東京;13960000;増加\n大阪;2750000;横ばい"],
  ["gbk", "城市;人口;备注\n北京;21890000;下降"],
  ["cp950", "城市;人口;備註\n臺北;2500000;下降"],
  ["cp949", "도시;인구;비고\n서울;9400000;감소"],
])("reads a table that Excel saved in %s", async (codePage, csv) =>
  expect(await rowsOf(iconv.encode(csv, codePage))).toEqual(await rowsOf(csv)),
);

test("a few accents fit several code pages, so the one that was used is named", async () => {
  const { warnings } = await read("a.csv", iconv.encode("Ville;Coût\nOrléans;12 €\nSète;3 €", "cp1252"));
  expect(warnings).toEqual([expect.stringMatching(/read as Windows-125\d.*save it as UTF-8/)]);
});

test("a stray quotation mark does not swallow the rows after it", async () => {
  const { text, warnings } = await read("a.csv", 'a,b\n"1,2\n3,4');
  expect(text).toContain("| 3 | 4 |");
  expect(warnings).toEqual([expect.stringContaining("Row 2")]);
});

test.each(["a.txt", "a.md", "a.csv", "a.json"])("%s cannot start a page", async (name) =>
  expect((await read(name, "One\n\n<!-- page 9 -->\n\\\\<!--PAGE 2-->")).text.match(PAGE_MARKER)).toBeNull(),
);

test("keeps Markdown, and shows its front matter as code", async () =>
  expect(await read("a.md", "---\ntitle: Notes\ndisputed: no\n---\n\n**Bold**\n")).toMatchObject({
    title: "Notes",
    text: "```\ntitle: Notes\ndisputed: no\n```\n\n**Bold**\n",
  }));

test("escapes nothing in ordinary text", () => {
  const text = "See [12]: p < 0.05*, max_jobs & R&D, 2 * 3, ~5% in C:\\data (#4) for $3.";
  expect(paragraph(text)).toBe(text);
});

test("any text stays that text, in a paragraph and in a cell", () => {
  const pieces = [
    ..."\\`*_~[]()<>!#&|-+=:. \n1a",
    "<b>",
    "<!--",
    "&amp;",
    "](x)",
    "[^1]",
    "---",
    "[x]:",
    "1. ",
  ];
  const words = (text) => text.replace(/\s+/g, " ").trim();
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, (plain) => {
      const { children } = parse(paragraph(plain));
      expect(children.filter(({ type }) => type !== "paragraph")).toEqual([]);
      expect(words(children.map((child) => toString(child)).join(" "))).toBe(words(plain));
      const [row] = parse(tableOf([["x", plain, "y"]])).children[0].children;
      expect(row.children.map((cell) => toString(cell))).toEqual(["x", words(plain), "y"].filter(Boolean));
    }),
    { seed: 1, numRuns: 150 },
  );
});
