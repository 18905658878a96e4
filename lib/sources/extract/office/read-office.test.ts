import * as docx from "docx";
import { expect, test } from "vitest";
import { officeFileOf, relations } from "@/lib/testing/source-files";
import { readOriginal } from "../read-original";

const read = async (name, parts) => readOriginal({ name, bytes: await officeFileOf(parts) });

test("Word: headings, lists and footnotes", async () => {
  const { Paragraph, TextRun, FootnoteReferenceRun } = docx;
  const children = [
    new Paragraph({ text: "Survey", heading: "Heading1" }),
    new Paragraph({
      children: [new TextRun("It "), new TextRun({ text: "fell", bold: true }), new FootnoteReferenceRun(1)],
    }),
    new Paragraph({ text: "Outer", bullet: { level: 0 } }),
    new Paragraph({ text: "Inner", bullet: { level: 1 } }),
  ];
  const footnotes = { 1: { children: [new Paragraph("By half.")] } };
  const bytes = await docx.Packer.toBuffer(
    new docx.Document({ creator: "A. Lee", footnotes, sections: [{ children }] }),
  );
  expect(await readOriginal({ name: "a.docx", bytes })).toEqual({
    title: "Survey",
    authors: ["A. Lee"],
    text: "# Survey\n\nIt fell[1]\n\n- Outer\n\n  - Inner\n\n1. By half.\n",
    warnings: [],
  });
});

test("Word: a row that starts late stays under its headers, and an equation is reported", async () => {
  const cell = (text) => `<w:tc><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:tc>`;
  const { text, warnings } = await read("a.docx", {
    "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="m">
      <w:body><w:tbl><w:tr>${cell("a")}${cell("b")}</w:tr><w:tr>${cell("1")}${cell("2")}</w:tr>
      <w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr>${cell("3")}</w:tr></w:tbl><w:p><m:oMath></m:oMath></w:p></w:body></w:document>`,
  });
  expect([text, warnings]).toEqual([
    "| a | b |\n| --- | --- |\n| 1 | 2 |\n|  | 3 |\n",
    ["Not read: 1 equation."],
  ]);
});

test("PowerPoint: slides in the order shown, with tables, charts and notes, past a damaged one", async () => {
  const line = (text) => `<a:p><a:r><a:t>${text}</a:t></a:r></a:p>`;
  const shape = (type, text) => `<p:sp><p:ph ${type && `type="${type}"`}/>${line(text)}</p:sp>`;
  const point = (name, value) => `<c:${name}><c:pt idx="0"><c:v>${value}</c:v></c:pt></c:${name}>`;
  const ids = ["b", "broken", "a", "blank"];
  const { title, text, warnings } = await read("a.pptx", {
    "ppt/presentation.xml": `<p:sldIdLst>${ids.map((id) => `<p:sldId id="1" r:id="${id}"/>`).join("")}</p:sldIdLst>`,
    "ppt/_rels/presentation.xml.rels": relations(Object.fromEntries(ids.map((id) => [id, `${id}.xml`]))),
    "ppt/b.xml": `<p:sld>${shape("", "R&amp;D")}${shape("title", "Plan")}${shape("sldNum", "1")}</p:sld>`,
    "ppt/_rels/b.xml.rels": relations({ notesSlide: "/ppt/notes.xml" }),
    "ppt/notes.xml": shape("body", "Say why."),
    "ppt/broken.xml": "<p:sld><p:sp>",
    "ppt/a.xml": `<p:graphicFrame><a:tbl><a:tr><a:tc>${line("x")}</a:tc><a:tc>${line("y")}</a:tc></a:tr></a:tbl></p:graphicFrame>
      <p:graphicFrame><c:chart r:id="chart"/></p:graphicFrame>`,
    "ppt/_rels/a.xml.rels": relations({ chart: "chart.xml" }),
    "ppt/chart.xml": `<c:ser>${point("tx", "Sales")}${point("cat", "May")}${point("val", 4)}</c:ser>`,
    "ppt/blank.xml": "<p:sld/>",
  });
  expect(title).toBe("Plan");
  expect(text).toContain("<!-- page 1 -->\n\n## Plan\n\n- R&D\n\n### Notes\n\nSay why.\n\n<!-- page 2 -->");
  expect(text).toContain(
    "<!-- page 3 -->\n\n| x | y |\n| --- | --- |\n\n|  | Sales |\n| --- | --- |\n| May | 4 |",
  );
  expect(warnings).toEqual([
    expect.stringMatching(/^Slide 2: damaged/),
    expect.stringMatching(/^Slide 4: no text/),
  ]);
});

test.each([
  ["", "2024-01-01"],
  ['<workbookPr date1904="1"/>', "2028-01-02"],
])("Excel: every sheet, with values as they are shown (%#)", async (settings, date) => {
  const values = [45292, 0.125, 1234.5, 0.30000000000000004].map(
    (value, style) => `<c s="${style + 1}"><v>${value}</v></c>`,
  );
  const { text, warnings } = await read("a.xlsx", {
    "xl/workbook.xml": `${settings}<sheet name="Costs" r:id="a"/><sheet name="Lost" r:id="none"/><sheet name="Old" state="hidden" r:id="b"/>`,
    "xl/_rels/workbook.xml.rels": relations({
      a: "a.xml",
      b: "b.xml",
      styles: "styles.xml",
      sharedStrings: "strings.xml",
    }),
    "xl/styles.xml": `<numFmts><numFmt numFmtId="164" formatCode="&quot;€&quot;#,##0.00"/></numFmts>
      <cellXfs>${[0, 14, 10, 164, 0].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs>`,
    "xl/strings.xml": "<sst><si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si></sst>",
    "xl/a.xml": `<sheetData><row><c r="A1" t="s"><v>0</v></c></row><row/><row>${values.join("")}<c r="XFD3" t="b"><v>1</v></c></row></sheetData>`,
    "xl/b.xml":
      '<x:sheetData><x:row><x:c t="inlineStr"><x:is><x:t>a_x000A_b</x:t></x:is></x:c><x:c><x:f>1+1</x:f></x:c></x:row></x:sheetData>',
  });
  expect(text).toContain(`## Costs\n\n東京\n\n| ${date} | 12.50% | €1,234.50 | 0.3 | TRUE |`);
  expect(text).toContain("## Old (hidden)\n\n| a b |");
  expect(warnings).toEqual([
    expect.stringContaining('"Lost": damaged'),
    expect.stringContaining("1 formula"),
  ]);
});

test.each([
  ["#,##0;[Red]#,##0", -1200, "-1,200"],
  ["#,##0;(#,##0)", -1200, "(1,200)"],
  ["#,##0.00 [$€-407]", 1234.5, "1,234.50 €"],
  [56, 45292, "2024-01-01"],
])("Excel: the format %s keeps what %d means", async (code, value, shown) => {
  const { text } = await read("a.xlsx", {
    "xl/workbook.xml": '<sheet name="A" r:id="a"/>',
    "xl/_rels/workbook.xml.rels": relations({ a: "a.xml", styles: "styles.xml" }),
    "xl/styles.xml": `<numFmts><numFmt numFmtId="164" formatCode="${code}"/></numFmts>
      <cellXfs><xf numFmtId="${Number(code) || 164}"/></cellXfs>`,
    "xl/a.xml": `<row><c><v>${value}</v></c></row>`,
  });
  expect(text).toContain(`| ${shown} |`);
});

test("refuses a file that would unpack to too much, by its index alone", async () => {
  const bytes = Buffer.from(await officeFileOf({ "xl/workbook.xml": "<workbook/>" }));
  // The size that the index gives for the last part.
  bytes.writeUInt32LE(2 ** 30, bytes.lastIndexOf("PK\x01\x02") + 24);
  await expect(readOriginal({ name: "a.xlsx", bytes })).rejects.toThrow("unpacks to more than 100 MB");
});
