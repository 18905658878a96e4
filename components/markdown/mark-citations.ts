import type { Element, ElementContent, Root } from "hast";
import type { Citation } from "@/lib/tfw/evidence/citations";
import { countUpTo } from "@/lib/tfw/evidence/positions";

type Span = Pick<Citation, "start" | "end">;
type Parent = Root | Element;

const PLAIN_FORM = /^(\[(?:[\w.-]+\/)?S\d+: ?)["“][^]*["”]\]$|^\[(?:[\w.-]+\/)?S\d+\]$/;
const ENTITY = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/iy;

/** The part of a citation that is shown. Its badge names the source, so the usual form needs only its quotation. */
export function shownPartOf(text: string, { start, end }: Span, sharesBrackets: boolean): Span {
  const form = sharesBrackets ? null : PLAIN_FORM.exec(text.slice(start, end));
  if (!form) return { start, end };
  return form[1] ? { start: start + form[1].length, end: end - 1 } : { start: end, end };
}

const element = (
  tagName: string,
  properties: Element["properties"],
  children: ElementContent[] = [],
): Element => ({ type: "element", tagName, properties, children });

/**
 * A rehype plugin that puts each citation's text into `cite` elements, and a `button` for its badges after the last.
 * The brackets are hidden but stay in the page, because comments are anchored by the page's characters.
 */
export function markCitations(markdown: string, citations: Span[]) {
  const brackets = citations.flatMap((citation, index) => {
    if (citations[index - 1]?.start === citation.start) return [];
    const shown = shownPartOf(markdown, citation, citations[index + 1]?.start === citation.start);
    return { start: citation.start, end: citation.end, shown };
  });
  const starts = brackets.map(({ start }) => start);
  const holds = ({ start, end }: Span, offset: number) => start <= offset && offset < end;

  return () => (tree: Root) => {
    const lastPieces = new Map<number, { parent: Parent; node: ElementContent }>();
    let cursor = 0;

    /** Where the next character of the page stands in the Markdown. Text around a bare address has no position. */
    function advance(text: string, index: number, limit: number) {
      const character = text.charAt(index);
      if (/\s/.test(character)) return cursor;
      while (/\s/.test(markdown.charAt(cursor))) cursor++;
      ENTITY.lastIndex = cursor;
      const entity = ENTITY.exec(markdown)?.[0];
      const isDecoded = entity && !text.startsWith(entity, index);
      const found = isDecoded ? cursor : markdown.indexOf(character, cursor);
      if (found < 0 || found >= limit) return cursor;
      cursor = found + (isDecoded ? entity.length : 1);
      return found;
    }

    function split(text: string, limit: number) {
      const pieces: { text: string; start?: number; hidden?: boolean }[] = [];
      for (let index = 0; index < text.length; index++) {
        const from = cursor;
        const offset = advance(text, index, limit);
        const nearest = brackets[countUpTo(starts, offset) - 1];
        const isSpace = /\s/.test(text.charAt(index));
        const bracket = nearest && holds(nearest, offset) && !(isSpace && from <= nearest.start) && nearest;
        const [start, hidden] = bracket ? [bracket.start, !holds(bracket.shown, offset)] : [];
        const last = pieces.at(-1);
        if (last && last.start === start && last.hidden === hidden) last.text += text.charAt(index);
        else pieces.push({ text: text.charAt(index), start, hidden });
      }
      return pieces;
    }

    /** `link` is the one around `parent`, if any. A badge goes after it, since a link can hold no button. */
    function mark(parent: Parent, limit: number, link?: { parent: Parent; node: Element }) {
      parent.children = (parent.children as ElementContent[]).flatMap((node): ElementContent[] => {
        cursor = node.position?.start.offset ?? cursor;
        const end = node.position?.end.offset ?? limit;
        const isCited = (brackets[countUpTo(starts, end - 1) - 1]?.end ?? 0) > cursor;
        if (!isCited || node.type !== "text") {
          if (isCited && node.type === "element" && node.tagName !== "pre")
            mark(node, end, link ?? (node.tagName === "a" ? { parent, node } : undefined));
          cursor = node.position?.end.offset ?? cursor;
          return [node];
        }
        // The line breaks between blocks are text without a position too.
        if (!node.value.trim()) return [node];
        return split(node.value, end).map(({ text, start, hidden }) => {
          const words = { type: "text", value: text } as const;
          if (start === undefined) return words;
          const cite = element("cite", { hidden }, [words]);
          lastPieces.set(start, link ?? { parent, node: cite });
          return cite;
        });
      });
    }

    mark(tree, markdown.length);
    for (const [start, { parent, node }] of lastPieces)
      parent.children.splice(parent.children.indexOf(node) + 1, 0, element("button", { value: `${start}` }));
  };
}
