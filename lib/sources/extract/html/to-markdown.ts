import { blocks, codeBlock, heading, listItem, paragraph, superscript, table } from "../markdown";

const BLOCKS = new Set(
  `address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer
  form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol option p pre section summary table tbody td
  tfoot th thead tr ul`.split(/\s+/),
);
const MAX_SPAN = 100;

const isElement = (node: Node): node is Element => node.nodeType === node.ELEMENT_NODE;

/** Keeps headings, lists, tables, quotations and code. Emphasis and links become plain text, which is easier to quote. */
export function toMarkdown(root: Element): string {
  const parts: string[] = [];
  let pending = "";
  const endParagraph = () => {
    parts.push(
      ...pending
        .replace(/ +/g, " ")
        .replaceAll(" \n", "\n")
        .split(/\n{2,}/)
        .map(paragraph),
    );
    pending = "";
  };

  function visit(node: Node): void {
    if (!isElement(node) || node.localName === "br" || isSetApart(node))
      return void (pending += plainText(node));
    if (!BLOCKS.has(node.localName)) return node.childNodes.forEach(visit);
    endParagraph();
    const written = structureOf(node);
    if (written === undefined) node.childNodes.forEach(visit);
    else parts.push(written);
    endParagraph();
  }

  root.childNodes.forEach(visit);
  endParagraph();
  return blocks(parts);
}

const isSetApart = ({ localName }: Element) => ["sup", "s", "del", "strike"].includes(localName);

/** The words alone. Line breaks stand only where the page has them. */
function plainText(node: Node, keepsSpaces = false): string {
  if (node.nodeType === node.TEXT_NODE)
    return keepsSpaces
      ? (node.textContent ?? "")
      : (node.textContent ?? "").replace(/\s+/g, " ").replaceAll("\u00ad", "");
  if (!isElement(node)) return "";
  if (node.localName === "br") return "\n";
  // In a table, a picture often is the value: a tick, a flag, a rating.
  if (node.localName === "img") return node.closest("td, th") ? ` ${node.getAttribute("alt") ?? ""} ` : "";
  const text = [...node.childNodes].map((child) => plainText(child, keepsSpaces)).join("");
  if (node.localName === "sup") return superscript(text);
  // A price that is struck out must not read as the price.
  if (isSetApart(node)) return text.trim() && `[struck out: ${text}]`;
  return BLOCKS.has(node.localName) ? `${keepsSpaces ? "" : "\n"}${text}\n` : text;
}

/** The Markdown of an element that is more than the paragraphs in it. */
function structureOf(element: Element): string | undefined {
  const name = element.localName;
  if (/^h[1-6]$/.test(name)) return heading(Number(name[1]), plainText(element).replace(/¶\s*$/, ""));
  if (name === "pre") return codeBlock(plainText(element, true));
  if (name === "blockquote") return toMarkdown(element).replace(/^(?=[^])/gm, "> ");
  if (name === "ul" || name === "ol") return listMarkdown(element);
  return name === "table" && isDataTable(element) ? tableMarkdown(element) : undefined;
}

function listMarkdown(list: Element): string {
  let number = Math.max(0, parseInt(list.getAttribute("start") ?? "1") || 0);
  const items = [...list.childNodes].map((item) => {
    if (!isElement(item)) return listItem("-", paragraph(plainText(item)));
    const text = item.localName === "li" ? toMarkdown(item) : (structureOf(item) ?? toMarkdown(item));
    return listItem(list.localName === "ol" && item.localName === "li" ? `${number++}.` : "-", text);
  });
  return items.filter(Boolean).join("\n");
}

const rowsOf = (grid: Element) =>
  [...grid.children].flatMap((part) => [...part.children]).filter((row) => row.localName === "tr");

/** Other tables only lay a page out, and their cells are read as paragraphs. */
export function isDataTable(grid: Element): boolean {
  const rows = rowsOf(grid);
  if (grid.getAttribute("role") === "presentation" || rows.every((row) => row.children.length < 2))
    return false;
  const hasHeader = rows.some((row) => row.firstElementChild?.localName === "th");
  return hasHeader || rows.length > 2 || !grid.querySelector("table, h1, h2, h3");
}

/** A cell that spans rows is repeated in each, so that every row can be quoted alone. */
function tableMarkdown(grid: Element): string {
  const elements = rowsOf(grid);
  const rows = elements.map(() => new Map<number, string>());
  const spanOf = (cell: Element, name: string) =>
    Math.min(MAX_SPAN, Math.max(1, Number(cell.getAttribute(name)) || 1));
  for (const [index, element] of elements.entries()) {
    let column = 0;
    for (const cell of element.children) {
      while (rows[index]?.has(column)) column++;
      const [text, width] = [plainText(cell), spanOf(cell, "colspan")];
      for (const row of rows.slice(index, index + spanOf(cell, "rowspan")))
        for (let step = 0; step < width; step++) row.set(column + step, step ? "" : text);
    }
  }
  const caption = [...grid.children].find((child) => child.localName === "caption");
  return blocks([caption ? toMarkdown(caption) : "", table(rows)]);
}
