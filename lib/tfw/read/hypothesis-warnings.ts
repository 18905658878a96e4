import type { IdReader } from "../ids";
import type { Block, Outline } from "../markdown/outline";
import type { HypothesisFact } from "../types";
import type { Warn } from "../yaml";
import { hintsIn, isDecisive } from "./guess-status";
import { isAudit, type HypothesisTable } from "./hypothesis-tables";
import { isVerdict } from "./status";
import { fold } from "./wording";

const ID_IN_TEXT = /(?<![\p{L}\d])[HН]\d{1,2}(?!\d| \d{4})/gu;

/** Warns of lines about an id which nothing was read for: those that open with it, and those that judge it. Returns whether there were any. */
export function warnOfUnreadLines(
  { passages }: Outline,
  read: IdReader,
  facts: HypothesisFact[],
  warn: Warn,
) {
  const known = new Set(facts.map(({ id }) => id));
  const unread = passages.flatMap(({ text, line, section }) => {
    if (section.topic !== "hypotheses") return [];
    const judged = hintsIn(fold(text)).some((status) => status !== "open")
      ? (text.match(ID_IN_TEXT) ?? [])
      : [];
    const id = [text.replace(/^(?:<[^>]*>\s*)+/, ""), ...judged]
      .flatMap((mention) => read(mention)?.ids ?? [])
      .find((found) => !known.has(found));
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
    const { text, type, section } = block;
    const hasId = text.split("{")[0]?.match(ID_IN_TEXT);
    if (section.topic === "hypotheses")
      return hasId ?? (type === "item" && isVerdict(text.split(/ [-–—→] /)[1] ?? ""));
    return (
      /^[HН]\d+ ?[:—–]/.test(text) ||
      (hasId && (/^(?:hypotheses|гипотезы)/i.test(text) || hintsIn(fold(text)).some(isDecisive)))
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
  hasWarned: boolean,
  warn: Warn,
) {
  const hasVerdicts = facts.some(({ verdict }) => verdict);
  const withStatus = layouts.flatMap(({ table, status }) => (status === undefined ? [] : table.rows));
  const proposals = blocks
    .filter(({ section }) => /new|propos|нов/i.test(section.heading?.text ?? ""))
    .flatMap<{ line: number }>((block) => (block.type === "table" ? block.rows : block));
  const excused = new Set(hasVerdicts ? [...withStatus, ...proposals].map(({ line }) => line) : []);
  const missed = facts.filter(({ verdict, line }) => !verdict && !excused.has(line));
  const named = facts.length > 0 || hasWarned ? undefined : blocks.find(namesHypothesis);
  for (const { id, line } of named ? [{ id: "these hypotheses", line: named.line }] : missed)
    warn(line, `No verdict could be read for ${id}. Use a table with the columns #, Hypothesis and Status.`);
}

/** Warns if one place confirms what the other refutes. Returns whether it did. */
export function warnOfContradiction(overruled: HypothesisFact, counting: HypothesisFact, warn: Warn) {
  const [here, there] = [overruled.verdict?.status, counting.verdict?.status];
  if (!isDecisive(here) || !isDecisive(there) || here === there) return false;
  warn(
    overruled.line,
    `${overruled.id} is ${here} here, but ${there} in line ${counting.line}, which counts.`,
  );
  return true;
}
