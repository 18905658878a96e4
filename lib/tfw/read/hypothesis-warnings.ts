import type { IdReader } from "../ids";
import type { Block, Outline } from "../markdown/outline";
import type { HypothesisFact } from "../types";
import type { Warn } from "../yaml";
import { isAudit, type HypothesisTable } from "./hypothesis-tables";
import { isVerdict } from "./status";
import { isDecisive } from "./status-sentence";

/** Warns of lines that start with an id which nothing was read for. Returns whether there were any. */
export function warnOfUnreadLines(
  { passages }: Outline,
  read: IdReader,
  facts: HypothesisFact[],
  warn: Warn,
) {
  const known = new Set(facts.map(({ id }) => id));
  const unread = passages.flatMap(({ text, line, section }) => {
    if (section.topic !== "hypotheses") return [];
    const id = read(text.replace(/^(?:<[^>]*>\s*)+/, ""))?.ids.find((found) => !known.has(found));
    return id ? { id, line } : [];
  });
  for (const { id, line } of unread)
    warn(
      line,
      `${id} could not be read from this line. Make it a row of the table: | ${id} | statement | status |.`,
    );
  return unread.length > 0;
}

function namesHypothesis(block: Block) {
  if (block.type !== "table") {
    const isAbout =
      block.section.topic === "hypotheses" || /^(?:[HН]\d+ ?[:—–]|hypotheses|гипотезы)/i.test(block.text);
    const [, ending = ""] = block.text.split(/ [-–—→] /);
    return (
      isAbout && (/^[^{]*(?<!\p{L})[HН]\d/u.test(block.text) || (block.type === "item" && isVerdict(ending)))
    );
  }
  if (isAudit(block)) return false;
  const texts = [...block.header, ...(block.rows[0]?.cells.slice(0, 2) ?? [])].map(({ text }) => text);
  return texts.some((text) => /^[HН]\d+$/.test(text)) && !texts.some((text) => text.startsWith("{"));
}

/** For a RES. Among other verdicts, a status left blank is the author's choice, and so is a list of new hypotheses. */
export function warnOfMissingVerdict(
  { blocks }: Outline,
  layouts: HypothesisTable[],
  facts: HypothesisFact[],
  warn: Warn,
) {
  const hasVerdicts = facts.some(({ verdict }) => verdict);
  const withStatus = layouts.flatMap(({ table, status }) => (status === undefined ? [] : table.rows));
  const proposals = blocks
    .filter(({ section }) => /new|propos|нов/i.test(section.heading?.text ?? ""))
    .flatMap<{ line: number }>((block) => (block.type === "table" ? block.rows : block));
  const excused = new Set(hasVerdicts ? [...withStatus, ...proposals].map(({ line }) => line) : []);
  const missed = facts.find(({ verdict, line }) => !verdict && !excused.has(line));
  const line = (missed ?? (hasVerdicts ? undefined : blocks.find(namesHypothesis)))?.line;
  if (line)
    warn(
      line,
      `No verdict could be read for ${missed?.id ?? "these hypotheses"}. Use a table with the columns #, Hypothesis and Status.`,
    );
}

/** A sentence in running text may as well be a quotation or a recap, which its words alone do not tell. */
export function warnOfSentences({ passages }: Outline, facts: HypothesisFact[], warn: Warn) {
  const paragraphs = new Set(passages.flatMap(({ type, line }) => (type === "text" ? line : [])));
  for (const { id, verdict, line } of facts.filter((fact) => paragraphs.has(fact.line)))
    warn(
      line,
      `${id} is read as ${verdict?.status} from this sentence. To be sure, give the RES a table of hypotheses.`,
    );
}

export function warnOfUnplaced(facts: HypothesisFact[], warn: Warn) {
  for (const { id, verdict, line } of facts)
    if (verdict?.status === "unknown")
      warn(
        line,
        `${id}: "${verdict.label.slice(0, 80)}" is not a status that can be placed. Start it with a word such as confirmed, partial, refuted or open.`,
      );
}

export function warnOfContradiction(overruled: HypothesisFact, counting: HypothesisFact, warn: Warn) {
  const [here, there] = [overruled.verdict?.status, counting.verdict?.status];
  if (isDecisive(here) && isDecisive(there) && here !== there)
    warn(
      overruled.line,
      `${overruled.id} is ${here} here, but ${there} in line ${counting.line}, which counts.`,
    );
}
