import type { BlockContent, PhrasingContent, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { toString } from "mdast-util-to-string";
import { gfm } from "micromark-extension-gfm";
import {
  blockquote,
  flat,
  heading,
  joined,
  list,
  paragraph,
  phrasing,
  table,
  type Blocks,
  type Words,
} from "./nodes";

const MOST_NESTING = 8;
/** A wider table fits no page, and becomes a list of its rows. */
const MOST_COLUMNS = 16;
/** A comment is hidden from whoever reads the file as a page, so nobody expects it to be sent. */
const COMMENT = /<!--[^]*?(?:-->|$)/g;

const textOfHtml = (html: string) => html.replace(COMMENT, "").replace(/<br ?\/?>/gi, " ");

/**
 * Someone's Markdown as the few nodes that a brief may hold, with `readText` applied to its running text. HTML stays
 * text. So does the address of a link, which a model may have made up. Headings go below the brief's own.
 */
export function readMarkdown(markdown: string, readText: (text: string) => Words): BlockContent[] {
  let topDepth = 6;

  const inline = ({ children }: { children: PhrasingContent[] }, depth = 0) =>
    children.map((child) => words(child, depth));

  function words(node: PhrasingContent, depth: number): Words {
    if (depth > MOST_NESTING) return readText(toString(node));
    switch (node.type) {
      case "text":
        return readText(node.value);
      case "strong":
      case "emphasis":
      case "delete": {
        const children = phrasing(inline(node, depth + 1));
        return children.length > 0 && { type: node.type, children };
      }
      case "inlineCode":
        return /^\p{Lu}{1,2}\d{1,3}$/u.test(node.value) ? readText(node.value) : node;
      case "link": {
        const isWorthShowing = /^https?:/i.test(node.url) && !node.url.endsWith(toString(node));
        return [inline(node, depth + 1), isWorthShowing && ` (${node.url})`];
      }
      case "linkReference":
        return inline(node, depth + 1);
      case "html":
        return textOfHtml(node.value);
      case "footnoteReference":
        return ` (footnote ${node.label})`;
      case "break":
        return " ";
      default:
        return readText(toString(node));
    }
  }

  function block(node: RootContent, depth: number): Blocks {
    const inner = (children: RootContent[]) => children.map((child) => block(child, depth + 1));
    if (depth > MOST_NESTING) return paragraph(readText(toString(node)));
    switch (node.type) {
      case "paragraph":
        return paragraph(inline(node));
      case "heading":
        topDepth = Math.min(topDepth, node.depth);
        return heading(node.depth > topDepth ? 4 : 3, inline(node));
      case "blockquote":
        return blockquote(inner(node.children));
      case "list": {
        const items = node.children.map(({ checked, children }) =>
          flat(inner(children)).map((child, index) =>
            typeof checked === "boolean" && index === 0 && child.type === "paragraph"
              ? paragraph(checked ? "☑ " : "☐ ", child.children)
              : child,
          ),
        );
        const made = list(items, { ordered: node.ordered ?? false });
        return made && { ...made, start: node.start };
      }
      case "table": {
        const rows = node.children.map((row) => row.children.map((cell) => inline(cell)));
        const [columns = []] = rows;
        return columns.length > MOST_COLUMNS
          ? list(rows.map((cells) => paragraph(joined("; ", cells))))
          : table(rows.map((cells) => columns.map((_, at) => cells[at])));
      }
      case "code":
        return { type: "code", value: node.value };
      case "html":
        return paragraph(readText(textOfHtml(node.value).trim()));
      case "footnoteDefinition":
        return [paragraph(`Footnote ${node.label}:`), inner(node.children)];
      default:
        return undefined;
    }
  }

  try {
    const extensions = { extensions: [gfm({ singleTilde: false })], mdastExtensions: [gfmFromMarkdown()] };
    return flat(fromMarkdown(markdown, extensions).children.map((child) => block(child, 0)));
  } catch (error) {
    // Thousands of nested emphases overflow the stack.
    if (error instanceof RangeError) return flat(paragraph(readText(textOfHtml(markdown))));
    throw error;
  }
}
