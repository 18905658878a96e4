import { oneLine } from "@/lib/core/text";
import { readOutline, type Block, type TableBlock } from "@/lib/tfw/markdown/outline";
import { skeleton } from "./skeleton";

const MARKER = /^\s*(?:[-*+•]|\d{1,9}[.)])\s+(?:\[[ xX]\]\s+)?/;
const STANDS_FOR_NOTHING = /^(?:|none|na|nothing|tbd|nonefound|noneyet|noitems)$/;
const MAX_LABEL = 80;

/** The outer list items, each with what is nested in it, and the table rows under a heading. */
export function itemsListed(output: string, section: string): string[] {
  const { blocks } = readOutline(output);
  const indentOf = ({ start }: { start: number }) => output.slice(start, start + 80).search(/[^ \t]/);
  const items: string[] = [];
  let open: { start: number; indent: number } | undefined;
  for (const block of blocksUnder(blocks, section)) {
    const first = block.type === "table" ? block.rows[0] : block;
    if (open && first && block.type !== "heading" && indentOf(first) > open.indent + 1) {
      items[items.length - 1] = output.slice(open.start, block.end);
      continue;
    }
    open = undefined;
    if (block.type === "table") items.push(...rowsOf(block));
    else if (block.type === "item" && !block.struck) {
      open = { start: block.start, indent: indentOf(block) };
      items.push(output.slice(block.start, block.end));
    }
  }
  return items
    .map((item) => item.replace(MARKER, "").replaceAll("\r", "").trim())
    .filter((item) => !STANDS_FOR_NOTHING.test(skeleton(item)));
}

/** Every section with just that title counts, as in the joined file of a stage with items. Else the first that names it. */
function blocksUnder(blocks: Block[], section: string): Block[] {
  const wanted = skeleton(section);
  const headings = blocks.flatMap((block) => (block.type === "heading" ? block : []));
  const exact = headings.filter(({ text }) => skeleton(text.replace(/^[\d.)\s]+/, "")) === wanted);
  // A document's title may hold any word, and all of the document stands under it.
  const naming = headings.filter(({ text, level }) => level > 1 && skeleton(text).includes(wanted));
  const chosen = new Set<Block>(exact.length ? exact : naming.slice(0, 1));
  let level = 0;
  return blocks.filter((block) => {
    if (block.type === "heading" && (!level || block.level <= level))
      level = chosen.has(block) ? block.level : 0;
    return level > 0;
  });
}

function rowsOf({ header, rows }: TableBlock): string[] {
  return rows.map(({ cells }) =>
    cells
      .map(({ text }, column) => ({ name: header[column]?.text, text }))
      .filter(
        ({ name, text }) => !STANDS_FOR_NOTHING.test(skeleton(text)) && !(name === "#" && /^\d+$/.test(text)),
      )
      .map(({ name, text }) => (name && name !== "#" ? `${name}: ${text}` : text))
      .join("\n"),
  );
}

/** A few words by which people know an item. */
export function itemLabel(item: string): string {
  const letters = [
    ...oneLine(
      item
        .trim()
        .split("\n", 1)[0]
        ?.replace(/\*\*|`/g, "") ?? "",
    ),
  ];
  return letters.length > MAX_LABEL ? `${letters.slice(0, MAX_LABEL - 1).join("")}…` : letters.join("");
}
