import { oneLine } from "@/lib/core/text";
import { readOutline, type Block, type PassageBlock, type TableBlock } from "@/lib/tfw/markdown/outline";
import { skeleton } from "./skeleton";

const MARKER = /^\s*(?:[-*+•]|\d{1,9}[.)])\s+(?:\[[ xX]\]\s+)?/;
const MAX_LABEL = 80;
/** A line such as "**Leads:**" names a section too, below every heading. */
const LABEL_LEVEL = 7;

/** The entries under a heading: numbered subsections, or else list items and table rows, or else any subsections. */
export function itemsListed(output: string, section: string): string[] {
  const wanted = skeleton(section);
  const items = sectionsNamed(readOutline(output).blocks, wanted).flatMap((body) => {
    const numbered = body.filter((block) => isNumberedTitle(block, wanted));
    if (numbered.length > 1) return subsections(output, body, numbered);
    const entries = entriesIn(output, body);
    const headings = body.filter(({ type }) => type === "heading");
    return entries.length ? entries : subsections(output, body, headings);
  });
  return items.map((item) => item.replaceAll("\r", "").trim()).filter((item) => !isPlaceholder(item, wanted));
}

/** "NA" may be North America, so only "n/a" stands for nothing. */
function isPlaceholder(text: string, wanted = ""): boolean {
  const words = skeleton(text).replace(/(?:were|was)?(?:found|identified|yet)$/, "");
  const nothing = [
    "none",
    "nothing",
    "tbd",
    "noitems",
    `no${wanted}`,
    `nonew${wanted}`,
    `nofurther${wanted}`,
  ];
  return !skeleton(text) || /^\W*n\/a\W*$/i.test(text) || (words !== "no" && nothing.includes(words));
}

/** Every section with just that title counts, as in the joined file of a stage with items. Else the first that names it. */
function sectionsNamed(blocks: Block[], wanted: string): Block[][] {
  const passages = blocks.filter((block) => block.type !== "table");
  const isNamed = ({ text }: PassageBlock) => skeleton(text.replace(/^[\d.)\s]+/, "")) === wanted;
  const headings = passages.filter(({ type }) => type === "heading");
  const titles = [
    headings.filter(isNamed),
    // A document's title may hold any word, and all of the document stands under it.
    headings.filter(({ text, level }) => level > 1 && skeleton(text).includes(wanted)).slice(0, 1),
    passages.filter((block) => isLabel(block) && isNamed(block)),
  ];
  const chosen = new Set<Block>(titles.find(({ length }) => length));

  const sections: Block[][] = [];
  let level = 0;
  for (const block of blocks) {
    const isTitle = isLabel(block) && !isNumberedTitle(block, wanted);
    const own = block.type === "heading" ? block.level : isTitle ? LABEL_LEVEL : Infinity;
    if (level && own > level) sections.at(-1)?.push(block);
    else {
      level = chosen.has(block) ? own : 0;
      if (level) sections.push([]);
    }
  }
  return sections;
}

const isLabel = (block: Block) =>
  block.type === "text" && /^(?:\*\*[^*]+\*\*:?|[^.]{2,40}:)$/.test(block.markdown);

/** "### 1. Redis", "**Lead 2: Valkey**", "### L3 Memcached". Not "### 2.1 Near" or "### Tier 1:", which group entries. */
function isNumberedTitle(block: Block, wanted: string): boolean {
  if (block.type !== "heading" && (block.type !== "text" || !block.markdown.startsWith("**"))) return false;
  if (/^(?:\d+[.)]|\p{Lu}\d+[.:]?)\s/u.test(block.text)) return true;
  const word = /^(\p{L}{3,}) (?:\d+|\p{Lu})\b/u.exec(block.text)?.[1];
  return !!word && wanted.includes(skeleton(word).slice(0, 5));
}

/** Each outermost title with all that follows it, up to the next title or a heading that is not below it. */
function subsections(output: string, body: Block[], titles: Block[]): string[] {
  const levelOf = (block: Block) => (block.type === "heading" ? block.level : LABEL_LEVEL);
  const top = titles.reduce((least, title) => Math.min(least, levelOf(title)), LABEL_LEVEL);
  const starts = new Set(titles.filter((title) => levelOf(title) === top));
  const spans: { start: number; end: number }[] = [];
  let open: (typeof spans)[number] | undefined;
  for (const block of body) {
    if (block.type !== "table" && starts.has(block))
      spans.push((open = { start: block.start, end: block.end }));
    else if (block.type === "heading" && block.level <= top) open = undefined;
    else if (open) open.end = block.end;
  }
  return spans.map(({ start, end }) =>
    output
      .slice(start, end)
      .replace(/^\s*#+\s*/, "")
      .replace(/^(\*\*)?\d+[.)]\s+/, "$1"),
  );
}

/** The table rows and the outer list items, each with what is nested in it. */
function entriesIn(output: string, body: Block[]): string[] {
  const indentOf = ({ start }: { start: number }) => output.slice(start, start + 80).search(/[^ \t]/);
  const items: string[] = [];
  let open: PassageBlock | undefined;
  for (const block of body) {
    const first = block.type === "table" ? block.rows[0] : block;
    const isIndented = open && first && block.type !== "heading" && indentOf(first) > indentOf(open) + 1;
    // Models often leave the bullets under a numbered entry unindented.
    const isDetail = open?.ordinal !== undefined && block.type === "item" && block.ordinal === undefined;
    if (open && (isIndented || isDetail)) {
      if (!open.struck) items[items.length - 1] = output.slice(open.start, block.end);
      continue;
    }
    open = block.type === "item" ? block : undefined;
    if (block.type === "table") items.push(...rowsOf(block));
    else if (open && !open.struck) items.push(output.slice(block.start, block.end));
  }
  return items.map((item) => item.replace(MARKER, ""));
}

function rowsOf({ header, rows }: TableBlock): string[] {
  return rows.flatMap(({ cells }) => {
    const fields = cells
      .map(({ text }, column) => ({ name: header[column]?.text, text }))
      .filter(({ name, text }) => !/^[\s–—-]*$/.test(text) && !(name === "#" && /^\d+$/.test(text)));
    if (fields.every(({ text }) => isPlaceholder(text))) return [];
    return fields.map(({ name, text }) => (name && name !== "#" ? `${name}: ${text}` : text)).join("\n");
  });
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
