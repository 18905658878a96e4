import { isUnsettled } from "../current-status";
import type { IdReader } from "../ids";
import { linesOf, type Block, type Outline } from "../markdown/outline";
import type { HypothesisFact } from "../types";
import type { Warn } from "../yaml";
import { emojiIn, hintsIn, isDecisive } from "./guess-status";
import { isRecap, type HypothesisTable } from "./hypothesis-tables";
import { anyWord, fold } from "./wording";

const ID_IN_TEXT = /(?<![\p{L}\d])[HН]\d{1,2}[a-z]?(?![\p{L}\d]| \d{4})/gu;
/** Signs of a verdict that an earlier iteration gave, or that a later one might. */
const ELSEWHEN = anyWord("if|whether|will|would|iter(?:ation)? ?\\d|res ?\\d|если|будет|итераци\\p{L} \\d");

const FIELD = /^(?:verdict|status|вердикт|статус):/i;

const signsIn = (text: string) => [...hintsIn(fold(text)), ...emojiIn(text)];

/** Warns of each hypothesis that was not read, at the first line of its section that opens with its id or judges it. */
export function warnOfUnread(blocks: Block[], read: IdReader, facts: HypothesisFact[], warn: Warn) {
  const known = new Set(facts.map(({ id }) => id));
  for (const block of blocks.filter(({ section }) => facts.length === 0 || section.topic === "hypotheses"))
    for (const { text, line } of linesOf(block)) {
      const isAllThereIs = block.section.topic === "hypotheses" && facts.length === 0;
      const named = text.match(ID_IN_TEXT) ?? [];
      const isJudging = named.length > 0 && (isAllThereIs || signsIn(text).some((sign) => sign !== "open"));
      // What is struck out is gone from `text`, and its id with it.
      const opening = block.type !== "table" && block.struck ? block.markdown.replaceAll("~~", "") : text;
      const mentions = /\{|^H[12] \d{4}/.test(text) ? [] : [opening, ...(isJudging ? named : [])];
      const ids = mentions.flatMap((mention) => read(mention)?.ids ?? []);
      const id = ids.find((each) => !known.has(each));
      const advice = `Make it a row of the table: | ${id} | statement | status |.`;
      if (id) warn(line, `${id} could not be read from this line. ${advice}`);
      for (const each of ids) known.add(each);
    }
}

/** Warns of a clause in a RES's running text that confirms or refutes what its verdicts leave open, or say the opposite of. */
export function warnOfProse(blocks: Block[], facts: Map<string, HypothesisFact>, warn: Warn) {
  const lines = new Set([...facts.values()].map(({ line }) => line));
  for (const block of blocks) {
    if (block.type === "table" || lines.has(block.line) || isRecap(block.section)) continue;
    const id = block.text.split(/[.;] |, (?![HН]\d+(?:,| and))/).flatMap((clause) => {
      // A field such as "Verdict: refuted" speaks of the hypothesis in its heading.
      const named =
        (FIELD.test(clause) ? (block.section.heading?.text ?? "") : clause).match(ID_IN_TEXT) ?? [];
      const signs =
        named.length > 0 && !ELSEWHEN.test(fold(clause)) ? hintsIn(fold(clause)).filter(isDecisive) : [];
      return named.filter((each) => {
        const status = facts.get(each.replace("Н", "H"))?.verdict?.status ?? "open";
        return signs.length > 0 && (isUnsettled(status) || (isDecisive(status) && !signs.includes(status)));
      });
    })[0];
    const advice = "Put the verdict in its row under Hypotheses.";
    if (id) warn(block.line, `This seems to judge ${id}, but running text is not read. ${advice}`);
  }
}

/** What a RES owes a verdict. Beside other verdicts, a blank status cell is the author's choice, and so is a list of new hypotheses. */
export function unjudged({ blocks }: Outline, layouts: HypothesisTable[], facts: HypothesisFact[]) {
  const excused = [
    ...blocks.filter(({ section }) => /new|propos|нов/i.test(section.heading?.text ?? "")),
    ...layouts.flatMap(({ table, status }) => (status === undefined ? [] : table)),
  ];
  const lines = new Set(excused.flatMap(linesOf).map(({ line }) => line));
  const judgesAny = facts.some(({ verdict }) => verdict);
  return facts.filter(({ verdict, line }) => !verdict && !(judgesAny && lines.has(line)));
}

/** What an HL seems to judge only by a heading, a label, an emoji, a tick, a stroke or a table below. */
export function onlyMarked({ blocks }: Outline, facts: HypothesisFact[]) {
  const marked = new Set<number>();
  let label = "";
  for (const [at, block] of blocks.entries()) {
    if (block.type === "heading" || (block.type === "text" && block.text.endsWith(":"))) label = block.text;
    const [own, next] = [block.type === "table" ? "" : block.markdown, blocks[at + 1]];
    const above = block.type === "heading" ? "" : `${block.section.heading?.text}. ${label}`;
    const isMarked = /~~|^\[[xх]\]/i.test(own) || (block.type === "heading" && next?.type === "table");
    for (const { text, line } of linesOf(block))
      if (isMarked || !signsIn(`${above} ${text.split(/\p{L}/u, 1).join()}`).every(isUnsettled))
        marked.add(line);
  }
  return facts.filter(
    ({ line, verdict }) =>
      marked.has(line) && (!verdict || (verdict.cell === null && verdict.sure && verdict.status === "open")),
  );
}
