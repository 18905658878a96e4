import MarkdownIt from "markdown-it";
import { LIMITS } from "../limits";

const parser = new MarkdownIt({ maxNesting: LIMITS.nesting }).disable("text_join");
const MARKUP = /[*_`~[\\&<]/;
const INVISIBLE = /(?!\s)\p{Cc}|\p{Cs}|[\u00ad\u200b\u200e\u200f\u2060\ufeff]/gu;

/** Text copied from a terminal may bring its colour codes along. */
export const withoutColours = (text: string) => text.replace(/\p{Cc}\[[\d;]{0,20}m/gu, "");

const tidy = (text: string) => text.replace(INVISIBLE, "").replace(/\s+/g, " ").trim().normalize();

export interface Inline {
  /** Without markup, and without what is struck out, unless that is all there is. */
  text: string;
  /** Whether it starts with something struck out. */
  struck: boolean;
  /** Whether nothing but struck-out text is there. */
  withdrawn: boolean;
}

export function readInline(written: string): Inline {
  const markdown = withoutColours(written.slice(0, LIMITS.lineCharacters)).trim();
  if (!MARKUP.test(markdown)) return { text: tidy(markdown), struck: false, withdrawn: false };
  const tokens =
    parser.parseInline(markdown.replace(/(?<!\\)<\/?(?:s|del|strike)>/gi, "~~"), {})[0]?.children ?? [];
  let [all, live, depth, struck] = ["", "", 0, false];
  for (const { type, content } of tokens) {
    if (type === "s_open") struck ||= !all.trim();
    depth += Number(type === "s_open") - Number(type === "s_close");
    const piece = type.endsWith("break") ? " " : type === "text" ? withoutLeftovers(content) : content;
    all += piece;
    if (depth === 0) live += piece;
  }
  const withdrawn = struck && !live.trim();
  return { text: tidy(withdrawn ? all : live), struck, withdrawn };
}

/** Formatting tags, and emphasis that Markdown refuses for a misplaced space. */
const withoutLeftovers = (text: string) =>
  text
    .replace(/<br ?\/?>/gi, " ")
    .replace(/<\/?(?:b|i|u|em|strong|code|span|mark|sub|sup|a|font)(?: [^<>]{0,200})?>|\*\*/gi, "");

export const plain = (markdown: string) => readInline(markdown).text;

/** No text, a dash or "None". */
export const isNothing = (text: string) => /^(?:[-–—_.…\s]*|n\/a|none\.?|нет\.?)$/i.test(text);

/** A line that says that its list is empty: "No new decisions", "None — all were answered". */
export const NOTHING =
  /^(?:no|none|n\/a|нет|отсутству\p{L}*)(?: (?:new|open|strategic|fact|hl|amendment|updates?|decisions?|новых|открытых).*|\.?|[.,:] .*| [-–—].*)$/iu;

/** Nothing, or a template's `{placeholder}`. */
export const isBlank = (text: string) => isNothing(text) || /^\{[^}]*\}$/.test(text);

const PLACEHOLDER_WORDS = new Set(
  `a an the your first second another one here of to be as it hl words text statement hypothesis claim assumption
  description placeholder testable falsifiable verify test check tbd todo
  текст гипотеза гипотезы формулировка утверждение проверяемое описание для проверки`.split(/\s+/),
);

/** Whether braces only name what belongs in them, as `{Statement to verify}` does. A hypothesis may be in braces too. */
export const isPlaceholder = (text: string) =>
  /^\{[^}]*\}$/.test(text) &&
  (text.toLowerCase().match(/\p{L}+/gu) ?? []).every((word) => PLACEHOLDER_WORDS.has(word));
