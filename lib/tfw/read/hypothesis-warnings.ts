import { isUnsettled } from "../current-status";
import type { IdReader } from "../ids";
import type { Block, PassageBlock } from "../markdown/outline";
import type { HypothesisFact } from "../types";
import type { Warn } from "../yaml";
import { emojiIn, hintsIn, isDecisive } from "./guess-status";
import { fold } from "./wording";

const ID_IN_TEXT = /(?<![\p{L}\d])[HН]\d{1,2}(?!\d| \d{4})/gu;

/** A template's placeholder, or half of a year. */
const NO_HYPOTHESIS = /\{|^H[12] \d{4}/;

const signsIn = (text: string) => [...hintsIn(fold(text)), ...emojiIn(text)];

function linesOf(block: Block): Pick<PassageBlock, "text" | "line" | "section">[] {
  if (block.type !== "table") return [block];
  const rows = [{ ...block, cells: block.header }, ...block.rows];
  return rows.map(({ cells, line }) => ({ ...block, line, text: cells.map(({ text }) => text).join(" | ") }));
}

/**
 * Warns of each hypothesis that was not read, at the first line that opens with its id or seems to judge it. Such
 * lines are looked for in the section on hypotheses, and in all of a document that gave none.
 */
export function warnOfUnread(blocks: Block[], read: IdReader, facts: HypothesisFact[], warn: Warn) {
  const known = new Set(facts.map(({ id }) => id));
  const searched = blocks.filter(({ section }) => facts.length === 0 || section.topic === "hypotheses");
  for (const { text, line, section } of searched.flatMap(linesOf)) {
    const named = text.match(ID_IN_TEXT) ?? [];
    const signs = named.length > 0 ? signsIn(text) : [];
    const isJudging =
      (section.topic === "hypotheses" && !facts.length) || signs.some((sign) => sign !== "open");
    const mentions = [text.replace(/^(?:<[^>]*>\s*)+/, ""), ...(isJudging ? named : [])];
    const ids = NO_HYPOTHESIS.test(text) ? [] : mentions.flatMap((mention) => read(mention)?.ids ?? []);
    const id = ids.find((each) => !known.has(each));
    const advice = `Make it a row of the table: | ${id} | statement | status |.`;
    if (id) warn(line, `${id} could not be read from this line. ${advice}`);
    for (const each of ids) known.add(each);
  }
}

/** In an HL, a hypothesis without a status is open, unless a heading, a label or an opening mark seems to judge it. */
export function markedAmong(facts: HypothesisFact[], blocks: Block[]) {
  const marks = new Map<number, string>();
  let label = "";
  for (const { text, line, section } of blocks.flatMap(linesOf)) {
    const heading = section.heading?.line === line ? undefined : section.heading;
    if (!heading || text.endsWith(":")) label = heading ? text : "";
    marks.set(line, `${heading?.text ?? ""}. ${label} ${/^\P{L}*/u.exec(text)?.[0]}`);
  }
  return facts.filter(({ line }) => signsIn(marks.get(line) ?? "").some((sign) => !isUnsettled(sign)));
}

/** Warns if one place confirms what the other refutes. Returns whether it did. */
export function warnOfContradiction(overruled: HypothesisFact, counting: HypothesisFact, warn: Warn) {
  const [here, there] = [overruled.verdict?.status, counting.verdict?.status];
  if (!isDecisive(here) || !isDecisive(there) || here === there) return false;
  const { id, line } = overruled;
  warn(line, `${id} is ${here} here, but ${there} in line ${counting.line}, which counts.`);
  return true;
}
