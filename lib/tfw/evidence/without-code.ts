import MarkdownIt from "markdown-it";
import { LIMITS } from "../limits";

const parser = new MarkdownIt({ maxNesting: LIMITS.nesting }).disable(["table", "reference", "inline"]);

/** The ranges of lines that are blocks of code. A fence that is never closed, or wraps the document, holds text. */
function codeBlocks(markdown: string, mayBeWrapped = true): [number, number][] {
  const tokens = parser.parse(markdown, {});
  return tokens.flatMap(({ type, map, info, content }, index): [number, number][] => {
    if (!map || (type !== "fence" && type !== "code_block")) return [];
    const [first, end] = map;
    const isOpen = end - first === content.replace(/\n$/, "").split("\n").length + 1;
    const isWrapper = index === 0 && /^(?:markdown|md)?$/i.test(info.trim()) && /^\s*# /.test(content);
    if (type === "code_block" || !mayBeWrapped || !(isOpen || isWrapper)) return [map];
    return codeBlocks(content, false).map(([from, to]) => [from + first + 1, to + first + 1]);
  });
}

/** The text with its blocks of code blanked out, so that every offset stays. */
export function withoutCodeBlocks(markdown: string) {
  if (!/```|~~~| {4}|\t/.test(markdown)) return markdown;
  const lines = markdown.split(/(?<=\n|\r(?!\n))/);
  for (const [first, end] of codeBlocks(markdown))
    for (let index = first; index < end; index++) lines[index] = lines[index]?.replace(/[^\r\n]/g, " ") ?? "";
  return lines.join("");
}
