import type { Warn } from "../yaml";
import { withoutGateNotes } from "./gate-notes";
import { plain, readInline } from "./inline";
import { readLines, type Line } from "./lines";
import { gatherTables, type Table } from "./tables";
import { topicMentioned, topicOf, type Topic } from "./topics";
import { transposeTable } from "./transpose-table";

export interface Passage {
  type: "heading" | "item" | "text";
  line: number;
  start: number;
  end: number;
  /** Of a heading, or how deeply an item is nested. */
  level: number;
  ordinal: number | undefined;
  markdown: string;
  text: string;
  struck: boolean;
}

export interface Section {
  /** The section's own topic, or that of the nearest enclosing section that has one. */
  topic: Topic | undefined;
  heading: Passage | undefined;
  /** Whether its heading had lost its marks, as in text copied from a page, where lists lose theirs too. */
  flat: boolean;
}

export type Block = (Passage | Table) & { section: Section };
export type TableBlock = Extract<Block, { type: "table" }>;
export type PassageBlock = Exclude<Block, TableBlock>;

export interface Outline {
  blocks: Block[];
  tables: TableBlock[];
  passages: PassageBlock[];
}

const FLAT_LEVEL = 2;
const LABEL_LEVEL = 7;
const STARTS_FIELD = /^(?:\*\*|__|\[.?\]|[^:.]{2,40}:(?:\s|$)|\p{Lu}{1,2}\d)/u;

/** Whether a line is the wrapped rest of a list item, rather than an entry that lacks its bullet. */
function goesOn(above: Line | Table | undefined, { content }: Line) {
  const before = above && "role" in above ? above.content : "";
  const isUnderTitle = /^\*\*[^*]+[^*:]\*\*$/.test(before) && !/^\p{Ll}/u.test(content);
  return /[,;(]$/.test(before) || !(isUnderTitle || STARTS_FIELD.test(content));
}

/** A heading without `#`: marked by a browser's ¶, or a known name on a line of its own, or in bold before a colon. */
function impliedHeading({ content: written, role }: Line, hasMarks: boolean) {
  const content = written.replace(/\s+/g, " ");
  if (content.endsWith("¶")) return FLAT_LEVEL;
  if (role === "item" && hasMarks) return undefined;
  const [, bold, rest = ""] = /^(?:\*\*|__)(.{2,80}?)(?:\*\*|__)(.*)$/.exec(content) ?? [];
  const name = bold ?? /^[^:.!?]{2,60}(?=(?: \(.*\))?:?$)/.exec(content.replace(/^\d{1,2}\. /, ""))?.[0];
  if (/^\W*unexpected survivors/i.test(content)) return LABEL_LEVEL;
  if (!name || !/^:?(?: ?\((?:.*\)|[^)]*))?:?$/.test(rest)) return undefined;
  const isOwnTitle = bold && !rest && /^(?!\p{L}{1,2}\d)\p{L}.*[^:]$/u.test(bold) && !topicOf(bold);
  if (isOwnTitle && !hasMarks) return FLAT_LEVEL;
  const words = plain(name).replace(/ ?\(.*/, "");
  // "Verdict: confirmed" in bold is a field of the section that it stands in.
  if (topicOf(words) === "verdict") return undefined;
  if (
    !topicOf(words) ||
    words.split(" ").length > (bold && /config|конфиг/i.test(words) ? 6 : 4) ||
    /tested|deferred|отложен|проверен/i.test(words)
  )
    return undefined;
  return hasMarks || content.endsWith(":") ? LABEL_LEVEL : FLAT_LEVEL;
}

function toPassage(line: Line, type: Passage["type"], level: number): Passage {
  const markdown = line.content.replace(/\[?¶(?:\]\(.*\))?$/, "");
  const { text, struck } = readInline(markdown);
  const { number, start, end, ordinal } = line;
  return { type, line: number, start, end, level, ordinal, markdown, text, struck };
}

/** A document as a row of headings, tables, list items and lines, each knowing the section that it stands in. */
export function readOutline(text: string, warn: Warn = () => {}): Outline {
  const parts = gatherTables(readLines(withoutGateNotes(text), warn));
  const hasMarks = parts.some((part) => "role" in part && part.role === "heading" && part.level > 1);
  const blocks: Block[] = [];
  const around: Section[] = [];
  let section: Section = { topic: undefined, heading: undefined, flat: false };
  let tabled: Section | undefined;
  for (const [index, part] of parts.entries()) {
    if (!("role" in part)) {
      // After a section's own table, one with a column for each id only compares them.
      blocks.push({
        ...(section === tabled && part.header.length > 2 ? part : transposeTable(part)),
        section,
      });
      tabled = section;
      continue;
    }
    const level = part.role === "heading" ? part.level : impliedHeading(part, hasMarks);
    const previous = blocks.at(-1);
    if (level !== undefined) {
      const heading = toPassage(part, "heading", level);
      while ((around.at(-1)?.heading?.level ?? 0) >= level) around.pop();
      // The title may start with any word, a section's name too.
      const isTitle = level === 1 && !section.heading;
      const named = isTitle && heading.text.length > 30 ? undefined : topicOf(heading.text);
      const topic = named ?? around.at(-1)?.topic ?? (isTitle ? undefined : topicMentioned(heading.text));
      section = { topic, heading, flat: part.role !== "heading" && !hasMarks };
      around.push(section);
      blocks.push({ ...heading, section });
    } else if (part.role === "more" && previous?.type === "item" && goesOn(parts[index - 1], part)) {
      previous.text += ` ${plain(part.content)}`;
      previous.end = part.end;
    } else blocks.push({ ...toPassage(part, part.role === "item" ? "item" : "text", part.level), section });
  }
  return {
    blocks,
    tables: blocks.filter((block) => block.type === "table"),
    passages: blocks.filter((block) => block.type !== "table"),
  };
}

/** A block's lines of text. A table's row is one line, followed by the names of its columns. */
export const linesOf = (block: Block): { text: string; line: number }[] =>
  block.type === "table"
    ? block.rows.map(({ cells, line }) => ({
        line,
        text: [...cells, ...block.header].map(({ text }) => text).join(" | "),
      }))
    : [block];
