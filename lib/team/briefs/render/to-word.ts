import * as word from "docx";
import type { List, PhrasingContent, RootContent, Table } from "mdast";
import { toString } from "mdast-util-to-string";
import { hasLook, type Brief } from "../compose/nodes";

// Word measures lengths in twentieths of a point, and type in halves.
const PAGE = { width: 11906, height: 16838 };
const MARGIN = 1134;
const INDENT = 400;
const COLOURS = { text: "1B1C1F", muted: "585C66", line: "C4C8D0", fill: "F1F2F5", caution: "9A3412" };
const MONOSPACE = "Consolas";
const RULE = { style: word.BorderStyle.SINGLE, size: 4, color: COLOURS.line };
const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}]/u;

const headingStyle = (size: number, before: number) => ({
  run: { size, bold: true, italics: false, color: COLOURS.text },
  paragraph: { keepNext: true, spacing: { before, after: 60 } },
});

const STYLES: word.IStylesOptions = {
  default: {
    document: { run: { font: "Calibri", size: 21 }, paragraph: { spacing: { after: 90 } } },
    heading1: headingStyle(36, 0),
    heading2: headingStyle(26, 300),
    heading3: headingStyle(22, 180),
    heading4: headingStyle(21, 140),
  },
  paragraphStyles: [
    { id: "Normal", name: "Normal", quickFormat: true },
    {
      id: "Quote",
      name: "Quote",
      basedOn: "Normal",
      paragraph: { border: { left: { ...RULE, size: 18, space: 8 } } },
    },
    { id: "Code", name: "Code", basedOn: "Normal", run: { font: MONOSPACE, size: 18 } },
    {
      id: "Cell",
      name: "Table Text",
      basedOn: "Normal",
      run: { size: 19 },
      paragraph: { spacing: { after: 0 } },
    },
  ],
};

function runsOf(nodes: PhrasingContent[], look: word.IRunOptions = {}): word.ParagraphChild[] {
  return nodes.flatMap((node) => {
    if (hasLook(node, "aside") && "children" in node)
      return runsOf(node.children, { ...look, color: COLOURS.muted });
    switch (node.type) {
      case "strong":
        return runsOf(node.children, {
          ...look,
          bold: true,
          ...(hasLook(node, "caution") && { color: COLOURS.caution }),
        });
      case "emphasis":
        return runsOf(node.children, { ...look, italics: true });
      case "delete":
        return runsOf(node.children, { ...look, strike: true });
      case "link": {
        const children = runsOf(node.children, { ...look, style: "Hyperlink" });
        return node.url.startsWith("#")
          ? new word.InternalHyperlink({ anchor: node.url.slice(1), children })
          : new word.ExternalHyperlink({ link: new URL(node.url).href, children });
      }
      default: {
        const text = toString(node).replace(/\s+/g, " ");
        const font = node.type === "inlineCode" ? MONOSPACE : undefined;
        return new word.TextRun({ ...look, text, font, rightToLeft: RIGHT_TO_LEFT.test(text) || undefined });
      }
    }
  });
}

const paragraphOf = (words: PhrasingContent[], options: word.IParagraphOptions, look?: word.IRunOptions) =>
  new word.Paragraph({
    bidirectional: RIGHT_TO_LEFT.test(toString(words)) || undefined,
    children: runsOf(words, look),
    ...options,
  });

const longest = (texts: string[]) => texts.reduce((most, { length }) => Math.max(most, length), 0);

/** A column gets room for its longest word, and some more where it has much text. */
function widthsOf({ children: rows }: Table) {
  const weights = (rows[0]?.children ?? []).map((_, column) => {
    const texts = rows.map((row) => toString(row.children[column]));
    const longestWord = Math.min(longest(texts.flatMap((text) => text.split(/\s/))), 20);
    return 3 + Math.max(longestWord, 2 * Math.sqrt(longest(texts)));
  });
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => Math.floor(((PAGE.width - 2 * MARGIN) * weight) / total));
}

function tableOf(table: Table) {
  const columnWidths = widthsOf(table);
  const size = columnWidths.length > 6 ? 15 : undefined;
  const rows = table.children.map((row, index) => {
    const isHeader = index === 0 || undefined;
    const children = row.children.map(
      (cell, column) =>
        new word.TableCell({
          width: { size: columnWidths[column] ?? 0, type: word.WidthType.DXA },
          shading: isHeader && { type: word.ShadingType.CLEAR, fill: COLOURS.fill },
          children: [paragraphOf(cell.children, { style: "Cell" }, { bold: isHeader, size })],
        }),
    );
    return new word.TableRow({ tableHeader: isHeader, cantSplit: true, children });
  });
  return new word.Table({
    rows,
    columnWidths,
    width: { size: 100, type: word.WidthType.PERCENTAGE },
    margins: { top: 50, bottom: 50, left: 90, right: 90 },
    borders: {
      top: RULE,
      bottom: RULE,
      left: RULE,
      right: RULE,
      insideHorizontal: RULE,
      insideVertical: RULE,
    },
  });
}

type Numbering = word.INumberingOptions["config"][number];
type Place = { depth: number; style?: string };

/** Headings, lists, tables and links are Word's own, so that its outline and a screen reader know them. */
export async function toWord({ title, blocks }: Brief): Promise<Uint8Array> {
  const numberings = new Map<string, Numbering>();
  let bookmarks = 0;

  /** Each numbered list counts by itself. */
  function numberingOf({ ordered, start }: List, depth: number) {
    const reference = ordered ? `numbers-${numberings.size}` : `bullets-${depth}`;
    const level = {
      level: 0,
      format: ordered ? word.LevelFormat.DECIMAL : word.LevelFormat.BULLET,
      text: ordered ? "%1." : "•",
      start: start ?? 1,
      style: { paragraph: { indent: { left: INDENT * (depth + 1), hanging: INDENT * 0.8 } } },
    };
    numberings.set(reference, { reference, levels: [level] });
    return { reference, level: 0 };
  }

  /** The library gives every bookmark the number 1, and Word wants each to have its own. */
  const bookmark = (name: string) => [
    new word.BookmarkStart(name, ++bookmarks),
    new word.BookmarkEnd(bookmarks),
  ];

  function itemsOf(list: List, place: Place) {
    const numbering = numberingOf(list, place.depth);
    const inside = { ...place, depth: place.depth + 1 };
    return list.children.flatMap(({ children, data }) => {
      const words = children[0]?.type === "paragraph" ? children[0].children : undefined;
      const anchor = data?.hProperties?.id;
      const runs = [...(anchor ? bookmark(`${anchor}`) : []), ...runsOf(words ?? [])];
      return [
        paragraphOf(words ?? [], { numbering, style: place.style, children: runs }),
        ...children.slice(words ? 1 : 0).flatMap((child) => blockOf(child, inside)),
      ];
    });
  }

  function blockOf(node: RootContent, place: Place): (word.Paragraph | word.Table)[] {
    const indent = place.depth ? { left: INDENT * place.depth } : undefined;
    switch (node.type) {
      case "heading":
        return [
          paragraphOf(node.children, { heading: `Heading${Math.min(node.depth, 4) as 1 | 2 | 3 | 4}` }),
        ];
      case "paragraph":
        return [paragraphOf(node.children, { style: place.style, indent })];
      case "blockquote":
        return node.children.flatMap((child) => blockOf(child, { depth: place.depth + 0.5, style: "Quote" }));
      case "list":
        return itemsOf(node, place);
      case "table":
        // Without a paragraph between them, Word joins two tables.
        return [tableOf(node), new word.Paragraph({ spacing: { after: 0, line: 120 } })];
      default: {
        const lines = toString(node).split("\n");
        const children = lines.map((text, index) => new word.TextRun({ text, break: index ? 1 : undefined }));
        return [new word.Paragraph({ style: "Code", indent, children })];
      }
    }
  }

  const children = blocks.flatMap((block) => blockOf(block, { depth: 0 }));
  const pageNumber = new word.TextRun({
    children: [word.PageNumber.CURRENT],
    color: COLOURS.muted,
    size: 18,
  });
  const footer = new word.Footer({
    children: [new word.Paragraph({ alignment: "right", children: [pageNumber] })],
  });
  const margin = { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN };
  return word.Packer.toBuffer(
    new word.Document({
      title,
      creator: "swarmboard",
      lastModifiedBy: "swarmboard",
      styles: STYLES,
      numbering: { config: [...numberings.values()] },
      sections: [{ properties: { page: { size: PAGE, margin } }, footers: { default: footer }, children }],
    }),
  );
}
