import { readOutline, type Outline, type Passage } from "../markdown/outline";
import { appendBlock, splice } from "./text";

const FALLBACK = "Updates from research";

export const headingsOf = ({ passages }: Outline) =>
  passages.filter(({ type, level }) => type === "heading" && level < 7);

/** "3.2" for "3.2 Flow". */
export const numberOf = ({ text }: Passage) => /^[^\p{L}\d]*(\d+(?:\.\d+)*)/u.exec(text)?.[1];

/** Where a section's content ends: before its closing rule, and the footer that may follow that. */
export function endOfSection(text: string, headings: Passage[], heading: Passage) {
  const next = headings.find(({ line, level }) => line > heading.line && level <= heading.level);
  const content = text.slice(0, next?.start).trimEnd();
  const closing = /[\r\n]-{3,}(?:\s+\*[^*\r\n]+\*)?$/.exec(content.slice(-500))?.[0] ?? "";
  return content.slice(0, content.length - closing.length).trimEnd().length;
}

/** Adds a paragraph at the end of the numbered section, "3.2" or else "3", or to a section of its own at the end. */
export function addToSection(text: string, section: string | undefined, paragraph: string) {
  const headings = headingsOf(readOutline(text));
  const numbered = (number?: string) => headings.find((heading) => number && numberOf(heading) === number);
  const heading =
    numbered(section) ?? numbered(section?.split(".")[0]) ?? headings.find((each) => each.text === FALLBACK);
  if (!heading) return appendBlock(text, `## ${FALLBACK}\n\n${paragraph}`);
  const end = endOfSection(text, headings, heading);
  return splice(text, end, end, `\n\n${paragraph}`);
}
