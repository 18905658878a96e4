import { afterId, idsListed, leadingIds } from "../ids";
import type { PassageBlock } from "../markdown/outline";
import type { ConfigurationFact } from "../types";
import { NOTES, opensWithFall, OUTCOME, OUTCOME_OF_TOPIC, outcomeIn, readId } from "./configuration-words";
import { fieldPattern, isNamed, linesOf, valuesIn, type Entry } from "./entries";
import { REASON } from "./pairs";

const LABEL = String.raw`(?:surviv(?!es )|eliminat|выжи(?:вш|л)|отсеян|исключ|отброшен|выбы|отпа)[^:(]{0,30}(?:\([^()]*\))?`;
export const LABELLED = new RegExp(`^(${LABEL}): (?:only |только )?(.+)`, "i");
export const NEXT_SENTENCE = new RegExp(String.raw`(?<=\.) (?=[CСК]\d|${LABEL}: )`, "i");
const NEARLY = /^ (?:would|could|might|almost|nearly|мог|почти|\p{L}+ бы )/u;

/** "C2 (disk), C4 and C5." */
const isIdsAlone = (text: string) =>
  /^\p{Lu}{1,3}\d/u.test(text) && !/\p{L}/u.test(text.replace(/\([^()]*\)|\p{Lu}{1,3}\d+\p{L}?|and|и/gu, ""));

/** An item of a list of survivors or of the eliminated, or such a list on one line. */
export function fromList({ type, text, line, section }: PassageBlock, judges: boolean): ConfigurationFact[] {
  const [, label, listed = isIdsAlone(text) ? text : undefined] = LABELLED.exec(text) ?? [];
  const inList =
    listed || type === "item" || section.flat ? OUTCOME_OF_TOPIC[section.topic ?? ""] : undefined;
  const stated = label ? (/^(?:surviv|выжи)/i.test(label) ? "survived" : "eliminated") : inList;
  if (!stated) return [];
  const entries = listed ? idsListed(listed, leadingIds) : [readId(text) ?? leadingIds(text) ?? []].flat();
  return entries.flatMap(({ ids, rest }) => {
    // Such lists also rule out hypotheses, and before Challenge products such as S3.
    const isOther = judges ? /^[HDQ]\d/.test(ids[0] ?? "") : !readId(ids[0] ?? "");
    if (isOther || NEARLY.test(rest)) return [];
    const remark = afterId(rest) || null;
    const outcome = remark?.split(". ").some(opensWithFall) ? "eliminated" : stated;
    const [reason, notes] = outcome === "eliminated" ? [remark, null] : [null, remark];
    return ids.map((id) => ({ id, choices: [], outcome, sure: true, cell: null, reason, notes, line }));
  });
}

const VERDICT_FIELD = fieldPattern("verdict|status|outcome|result|вердикт|статус|итог|результат");
const REASON_FIELD = fieldPattern("why|reason|rationale|почему|причина");
/** "Survives" or "fails because", but not "survives a restart" or "fails only when". */
const OPENS_WITH_OUTCOME =
  /^\P{L}*(?:[✅✓❌✗]|(?:(?:is|are|was|were|both|does not|не) )*(?:surviv|eliminated|rejected|killed|ruled out|fails\b|выжи|исключ|отсе[яи]|отброш|отклон|отпа|выбы)\p{L}*(?: ?[^\p{L} ]|$| (?:because|by|as|since|due|with|из-за|по|так как|с) ))/iu;

/** What an entry says of its own fate. In a consistency check, the text under a heading "C1" is a finding's. */
function verdictOf(entry: Entry) {
  const { text, type, section } = entry.passage;
  const parts = [
    /^\P{L}*/u.exec(text)?.[0] ?? "",
    ...afterId(entry.rest).split(/ [—–→-] |\. |: | (?=[✅❌(])/u),
  ];
  const isHeading = type === "heading";
  const below = isHeading && section.topic === "consistency" ? [] : linesOf(entry);
  const opening = below.slice(0, Number(isHeading)).filter((line) => !LABELLED.test(line));
  return (
    valuesIn(below, VERDICT_FIELD)[0] ?? [...parts, ...opening].find((part) => OPENS_WITH_OUTCOME.test(part))
  );
}

/** A configuration as a heading, a paragraph or a sentence: "C1 is eliminated." */
export function fromEntry(entry: Entry, judges: boolean): ConfigurationFact[] {
  const { passage, ids, rest } = entry;
  const { topic = "" } = passage.section;
  const bySection = topic === "space" ? "open" : OUTCOME_OF_TOPIC[topic];
  const own = judges ? outcomeIn(verdictOf(entry) ?? "") : undefined;
  const outcome = own ?? (isNamed(passage, entry) ? bySection : undefined);
  if (!outcome) return [];
  const [remark, lines] = [afterId(rest), linesOf(entry)];
  const choices = (topic === "space" ? [...remark.split(/[,;] /), ...lines] : []).flatMap((text) => {
    const [, dimension, value] = /^([^:=]{1,40}?) ?[:=] ?(.+)/.exec(text) ?? [];
    return dimension && value && ![REASON, NOTES, OUTCOME].some((name) => name.test(dimension))
      ? { dimension, value }
      : [];
  });
  const why =
    valuesIn(lines, REASON_FIELD)[0] ?? (passage.type === "heading" ? lines[0] : undefined) ?? remark;
  const [reason, notes] = outcome === "eliminated" ? [why || null, null] : [null, remark || null];
  return ids.map((id) => ({
    id,
    choices,
    outcome,
    sure: true,
    cell: null,
    reason,
    notes,
    line: passage.line,
  }));
}
