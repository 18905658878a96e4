import { citationsIn } from "../evidence/citations";
import { LIMITS } from "../limits";
import { GATE_NOTES_HEADING } from "../markdown/gate-notes";
import { isBlank, plain } from "../markdown/inline";
import type { Outline, PassageBlock } from "../markdown/outline";
import type { AnswerFact } from "../types";

const ANSWER =
  /^\P{L}*(?:(?:the|short|final|proposed|краткий|итоговый) )?(?:answer|ответ)(?: \(.*\))?(?::? *$|(?: ?:| [—–-]) (?<rest>.+))/iu;
const CONCLUSION = /^\P{L}*(?:(?:final|overall) )?(?:conclusions?|заключение|выводы?)(?: \(.*\))?:? *$/iu;

const PARTS = {
  recommendation: "recommendation|рекомендация",
  confidence: "how sure|confidence|(?:степень )?уверенност[ьи]",
  why: "why|reasons?|почему",
  wouldChange: "what would change [^:*_]{1,30}|что (?:изменит|изменило бы) ?[^:*_]{0,30}",
};
type Part = keyof typeof PARTS;

/** "**Why:** …", as a line, a list item or a heading. */
const labelled = (name: string) =>
  new RegExp(
    String.raw`^ ?(?:[-*+] +|#{2,6} +)?[*_]{0,2}(?:${name})(?:\??[*_]{0,2}(?: ?:| [—–-] )[*_]{0,2}|[.?][*_]{2}|\??[*_]{0,2} *$) *`,
    "iu",
  );
const LABELS = Object.entries(PARTS).map(([part, name]) => [part as Part, labelled(name)] as const);
const OTHER_PART = /^(?:#{1,6} |\||(?:[-*+] +)?\*\*[^*]{1,60}\*\*:? *$)/;

/** The Markdown after each label, up to the next label, heading or table. */
function partsOf(markdown: string) {
  const parts = new Map<Part, string[]>();
  let open: string[] | undefined;
  for (const line of markdown.split("\n")) {
    const [part, label] = LABELS.find(([name, pattern]) => !parts.has(name) && pattern.test(line)) ?? [];
    if (part && label) parts.set(part, (open = [line.replace(label, "")]));
    else if (OTHER_PART.test(line) && open?.some((text) => text.trim())) open = undefined;
    else open?.push(line.replace(/^ {1,2}/, ""));
  }
  return (part: Part) => {
    const text = parts.get(part)?.join("\n").trim() ?? "";
    return isBlank(text) ? null : text;
  };
}

const SUMMARY_LENGTH = 240;

/** The first paragraph of some Markdown as one plain line, without its citations. */
export function inOneLine(markdown: string) {
  const paragraph = firstParagraph(markdown).slice(0, LIMITS.lineCharacters);
  const spans = new Map(citationsIn(paragraph, { hasSources: false }).map(({ start, end }) => [start, end]));
  const uncited = [...spans].reduceRight(
    (text, [start, end]) => text.slice(0, start).trimEnd() + text.slice(end),
    paragraph,
  );
  const letters = [...plain(uncited.replace(/^\s*(?:>|[-*+] |\d+\. |#+ )+/gm, "").replaceAll("\n", " "))];
  const start = letters.slice(0, SUMMARY_LENGTH).join("");
  return letters.length > SUMMARY_LENGTH ? `${start.replace(/\s\S{0,30}$/, "")}…` : start;
}

function firstParagraph(markdown: string) {
  const paragraphs = markdown
    .replace(/^(?:#{1,6} |\|).*$/gm, "")
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.trim())
    .filter(Boolean);
  const [first = markdown, second] = paragraphs;
  return first.endsWith(":") && second ? `${first}\n\n${second}`.replace(/\n+/g, "\n") : first;
}

/** Lines `from` to before `until`, counted from 1, without the blank ones around them. */
function between(text: string, from: number, until = Infinity) {
  const lines = text.split(/\r\n?|\n/, LIMITS.lines).slice(from - 1, until - 1);
  const blank = lines.findIndex((line) => line.trim());
  const markdown = lines
    .slice(Math.max(blank, 0))
    .join("\n")
    .trimEnd()
    // A closing rule, with the signature that the method's templates put under it.
    .replace(/(?:^|\n\n)-{3,}(?:\s+(?:\*[^\n]*\*|> fact-candidates[^\n]*)){0,2}$/, "");
  const kept = markdown.slice(0, LIMITS.answerCharacters).replace(/[\0\p{Cs}]/gu, "");
  const line = from + Math.max(blank, 0);
  return {
    text: kept.trimEnd(),
    cut: markdown.length > LIMITS.answerCharacters,
    line,
    lastLine: line + markdown.split("\n").length - 1,
  };
}

type Span = ReturnType<typeof between>;

/** One of the document's own sections: a "Conclusion" deeper down closes only a stage or a finding. */
function sectionNamed(name: RegExp, text: string, { passages }: Outline) {
  const headings = passages.filter(({ type }) => type === "heading");
  const top = headings.slice(1).reduce((least, { level }) => Math.min(least, level), 6);
  const heading = headings.findLast((each) => each.level <= Math.max(top, 2) && name.test(each.text));
  if (!heading) return undefined;
  const ends = ({ line, level, section }: PassageBlock) =>
    line > heading.line &&
    (level <= Math.max(heading.level, 2) ||
      (level < 7 && ["hypotheses", "decision", "question"].includes(section.topic ?? "")));
  const until = headings.find(ends)?.line;
  const span = between(text, heading.line + 1, until);
  const inHeading = name.exec(heading.text)?.groups?.rest;
  if (inHeading) return between(text, heading.line, until);
  return isBlank(span.text) ? undefined : span;
}

function toAnswer(from: AnswerFact["from"], span: Span, { tables }: Outline, lead = span.text): AnswerFact {
  const part = partsOf(span.text);
  const inHeading = ANSWER.exec(/^#+ (.*)/.exec(lead)?.[1] ?? "")?.groups?.rest;
  // A Conclusion's "Recommendation" is about further research, not about the question.
  const stated = from === "conclusion" ? null : part("recommendation");
  const recommendation = stated ?? inHeading ?? firstParagraph(lead);
  const table = tables.find(({ line }) => line >= span.line && line <= span.lastLine);
  return {
    ...span,
    from,
    summary: inOneLine(recommendation),
    recommendation,
    confidence: part("confidence"),
    why: part("why"),
    wouldChange: part("wouldChange"),
    options:
      table && from !== "conclusion"
        ? {
            header: table.header.map(({ text }) => text),
            rows: table.rows.map(({ cells }) => cells.map(({ text }) => text)),
          }
        : null,
  };
}

/** A template that nobody filled in is no answer. */
const ifWritten = (answer: AnswerFact) =>
  isBlank(answer.summary.replace(/^[^:{]{0,30}: ?(?=\{)/, "").replace(/\}.*/, "}")) ? undefined : answer;

/** A RES's Answer section, else its Conclusion. */
export function readAnswer(text: string, outline: Outline): AnswerFact | undefined {
  const read = (from: AnswerFact["from"], name: RegExp) => {
    const span = sectionNamed(name, text, outline);
    return span && ifWritten(toAnswer(from, span, outline));
  };
  return read("answer", ANSWER) ?? read("conclusion", CONCLUSION);
}

/** ANSWER.md: all of it between its title and what people said at its gate. */
export function readAnswerFile(text: string, outline: Outline): AnswerFact | undefined {
  const [first] = outline.blocks;
  if (!first) return undefined;
  const notes = outline.passages.findLast(({ markdown }) => `## ${markdown}` === GATE_NOTES_HEADING);
  const hasTitle = first.type === "heading" && first.level === 1;
  const span = between(text, first.line + Number(hasTitle), notes?.line);
  const lead = sectionNamed(ANSWER, text, { ...outline, passages: outline.passages.slice(Number(hasTitle)) });
  return ifWritten(toAnswer("document", span, outline, lead?.text));
}

/** The rest of a RES. An Answer has a "Recommendation" and a table of options, which mean something else there. */
export function withoutAnswer(outline: Outline, answer: AnswerFact | undefined): Outline {
  if (answer?.from !== "answer") return outline;
  const isOutside = ({ line }: { line: number }) => line < answer.line || line > answer.lastLine;
  return {
    blocks: outline.blocks.filter(isOutside),
    tables: outline.tables.filter(isOutside),
    passages: outline.passages.filter(isOutside),
  };
}
