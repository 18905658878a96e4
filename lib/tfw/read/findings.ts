import { afterId, isTitled, leadingIds } from "../ids";
import { LIMITS } from "../limits";
import { isBlank, NOTHING } from "../markdown/inline";
import type { Block, Outline, PassageBlock } from "../markdown/outline";
import { topicOf } from "../markdown/topics";
import type { RecordFact } from "../types";
import { textBelow } from "./entries";
import { record } from "./record-tables";

/** "G6: Instruction hierarchy", taken apart. */
function titled(text: string) {
  const found = leadingIds(text);
  const [id = ""] = found?.ids ?? [];
  const isId = found && isTitled(found.rest) && /^\p{L}{1,2}\d/u.test(id);
  return isId ? { id, title: afterId(found.rest) } : undefined;
}

/** Elsewhere an id is that of a record or a configuration, unless only findings have its letter. */
const isNamedFinding = ({ type, text, section: { topic = "findings" } }: PassageBlock) =>
  type === "heading" && (topic === "findings" || topic === "other" || /^[GE]\d/.test(text)) && titled(text);

/** The entries of the section Findings: its subheadings, or else its paragraphs that open in bold, or else its list. */
function entriesOfSection({ passages }: Outline) {
  const inside = passages.filter(({ section }) => section.topic === "findings");
  const headings = inside.filter(({ type, text }) => type === "heading" && topicOf(text) !== "findings");
  // A heading over named findings only groups them.
  const ranked = headings.some(isNamedFinding) ? headings.filter(isNamedFinding) : headings;
  const level = ranked.reduce((least, heading) => Math.min(least, heading.level), Infinity);
  const ways = [
    headings.filter((heading) => heading.level === level),
    inside.filter(({ type, markdown }) => type === "text" && /^\*\*[^*]+[^*:]\*\*(?!:)/.test(markdown)),
    inside.filter((passage) => passage.type === "item" && passage.level === 1),
  ];
  return new Set(
    ways.find(({ length }) => length > 0)?.filter(({ text }) => !isBlank(text) && !NOTHING.test(text)),
  );
}

/** The last line of the finding at `index`: up to the next one, and no further than its heading or list item reaches. */
function lastLineOf(blocks: Block[], index: number, isFinding: (block: Block) => boolean) {
  const { type, level } = blocks[index] as PassageBlock;
  for (let at = index + 1, next; (next = blocks[at]); at++) {
    if (next.type === "table") continue;
    const isOutside =
      next.type === "heading"
        ? type !== "heading" || next.level <= level
        : type === "item" && next.level < level + Number(next.type === "item");
    if (isOutside || isFinding(next)) return next.line - 1;
  }
  return LIMITS.lines;
}

/**
 * Findings, each with the start of its text. One without an id is named by its stage and place, as "Challenge #2",
 * which no reference in a text can be mistaken for. Several may share an id: each item of a stage has its own G1.
 */
export function readFindings(outline: Outline, stage: string): RecordFact[] {
  const entries = entriesOfSection(outline);
  const isFinding = (block: Block): block is PassageBlock =>
    block.type !== "table" && Boolean(entries.has(block) || isNamedFinding(block));
  const findings: RecordFact[] = [];
  for (const [index, block] of outline.blocks.entries()) {
    if (!isFinding(block)) continue;
    const { id, title } = titled(block.text) ?? { id: `${stage} #${findings.length + 1}`, title: block.text };
    const detail = block.type === "heading" ? textBelow(outline.blocks.slice(index + 1, index + 12)) : null;
    findings.push({
      ...record("finding", id, title, block.line),
      detail,
      lastLine: lastLineOf(outline.blocks, index, isFinding),
    });
  }
  return findings;
}
