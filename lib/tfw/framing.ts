import { capitalised, oneLine } from "@/lib/core/text";
import { isBlank, plain } from "./markdown/inline";
import { readLines, type Line } from "./markdown/lines";
import { readOutline } from "./markdown/outline";
import { renderTable } from "./markdown/table";
import { bullets, paragraphs } from "./markdown/write";
import { readHypotheses } from "./read/hypotheses";

/** What an HL asks, and by what the answer is judged. All of it is plain text, and only the question has line breaks. */
export interface Framing {
  question: string;
  options: string[];
  criteria: string[];
  constraints: string[];
  hypotheses: string[];
}

const HEADINGS = {
  question: /^\P{L}*(?:(?:the|research) )?(?:question|вопрос):?$/iu,
  options: /^\P{L}*(?:options|варианты):?$/iu,
  criteria: /^\P{L}*(?:(?:decision )?criteria|критерии):?$/iu,
  constraints: /^\P{L}*(?:constraints|ограничения):?$/iu,
};

const LINE_BREAK = /(?<=(?:^|[^\\])(?:\\\\)*)<br ?\/?>/i;

/** Someone's words as Markdown in which nothing is markup, not even at the start of a line or in a table. */
function asText(words: string) {
  const line = oneLine(words);
  const isSafe = plain(line) === line && !/<[!/a-z]|[\\~]/i.test(line);
  return (isSafe ? line : line.replace(/[\\`*_~[\]<&]/g, "\\$&"))
    .replaceAll("|", "\\|")
    .replace(/^[#>*_`+=[-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2")
    .replace(/^[•◦｜│┃┌├└]|¶$/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** The HL's sections for a framing. An empty list gets none, except the hypotheses, whose table others add to. */
export function writeFraming({ question, hypotheses, ...lists }: Framing): string {
  const list = (name: keyof typeof lists) =>
    lists[name].length > 0 && paragraphs(`## ${capitalised(name)}`, bullets(lists[name].map(asText)));
  const rows = hypotheses.map((statement, index) => [`H${index + 1}`, asText(statement), "open"]);
  return paragraphs(
    "## Question",
    // On a line of its own, "Hypotheses" or "H1: confirmed" would be read as part of the document's structure.
    question
      .trim()
      .split(/\r\n?|\n/)
      .map(asText)
      .join("<br>"),
    list("options"),
    list("criteria"),
    list("constraints"),
    "## Hypotheses",
    renderTable(["#", "Hypothesis", "Status"], rows),
  );
}

/** The lines of one of the document's own sections, up to the next heading that is as high. */
function linesUnder(name: RegExp, lines: Line[]): Line[] {
  const isOwn = ({ role, level }: Line) => role === "heading" && level <= 2;
  const start = lines.findIndex((line) => isOwn(line) && line.level === 2 && name.test(plain(line.content)));
  const rest = start < 0 ? [] : lines.slice(start + 1);
  const end = rest.findIndex(isOwn);
  return end < 0 ? rest : rest.slice(0, end);
}

/** A list's outer items, each with its wrapped lines. What is nested under one is detail. */
function itemsIn(lines: Line[]): string[] {
  const items: string[][] = [];
  let open: string[] | undefined;
  for (const { role, level, content } of lines) {
    if (role === "item" && level === 1) items.push((open = [content]));
    else if (role === "more") open?.push(content);
    else open = undefined;
  }
  return items.map((item) => plain(item.join(" "))).filter(Boolean);
}

function textIn(lines: Line[]): string {
  const markdown = lines.map(({ role, content }) => (role === "more" ? ` ${content}` : `\n${content}`));
  const text = markdown
    .join("")
    .split("\n")
    .flatMap((line) => line.split(LINE_BREAK).map(plain))
    .join("\n")
    .trim();
  return isBlank(text) ? "" : text;
}

/** The framing in an HL, as the board writes it or as a person might. What the HL lacks is empty. */
export function readFraming(text: string): Framing {
  const lines = readLines(text, () => {});
  return {
    question: textIn(linesUnder(HEADINGS.question, lines)),
    options: itemsIn(linesUnder(HEADINGS.options, lines)),
    criteria: itemsIn(linesUnder(HEADINGS.criteria, lines)),
    constraints: itemsIn(linesUnder(HEADINGS.constraints, lines)),
    hypotheses: readHypotheses(readOutline(text), "hl", () => {}).map(({ statement }) => statement),
  };
}
