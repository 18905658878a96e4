import { afterId, idsListed, leadingIds, type LeadingIds } from "../ids";
import type { PassageBlock } from "../markdown/outline";
import {
  isAboutConfigurations,
  mention,
  NOTES,
  OUTCOME,
  OUTCOME_OF_TOPIC,
  outcomeOfGroup,
  readId,
  widensIds,
  type Mention,
} from "./configuration-words";
import { fieldPattern, isNamed, linesOf, valuesIn, type Entry } from "./entries";
import { isPlainTitle, outcomesIn, readOutcome, withRemark, type Judgement } from "./outcome";
import { REASON } from "./pairs";

const LABELLED =
  /^((?:unexpected )?(?:surviv(?!es )|eliminat|выжи(?:вш|л)|отсеян|исключ|отброшен|выбы|отпа)[^:(]{0,30}(?:\([^()]*\))?): (?:only |только )?(.+)/i;

/** "C2 (disk), C4 and C5." */
const isIdsAlone = (text: string) =>
  /^\p{Lu}{1,3}-?\d/u.test(text) &&
  !/\p{L}/u.test(text.replace(/\([^()]*\)|\p{Lu}{1,3}-?\d+\p{L}?|and|и/gu, ""));

function fromEntries(entries: LeadingIds[], group: Judgement, line: number) {
  return entries.flatMap(({ ids, rest }) => {
    const remark = afterId(rest);
    const judgement = withRemark({ ...group, sure: group.sure && !widensIds(rest) }, remark);
    return ids.map((id) => mention(id, line, judgement, remark));
  });
}

/** A whole list on one line. It is sure only if it holds nothing but ids and remarks that are set off. */
function fromLine(listed: string, group: Judgement, line: number) {
  const isBare = listed.split(";").every((part) => isIdsAlone(part.split(/ [—–-] /)[0]?.trim() ?? ""));
  return fromEntries(idsListed(listed, leadingIds), { ...group, sure: group.sure && isBare }, line);
}

/** "Survivors: C2, C4. Eliminated: C1", or an item of a list under such a heading. */
export function fromList(passage: PassageBlock, lead: string): Mention[] {
  const { type, text, line, section } = passage;
  if (LABELLED.test(text))
    return text.split(". ").flatMap((sentence) => {
      const [, label = "", listed = ""] = LABELLED.exec(sentence) ?? [];
      const outcome = outcomesIn(label).at(-1);
      return outcome ? fromLine(listed, { outcome, sure: isPlainTitle(label) }, line) : [];
    });
  const group = isAboutConfigurations(section.topic) && outcomeOfGroup(passage, lead);
  if (!group || type === "heading") return [];
  if (isIdsAlone(text)) return fromLine(text, group, line);
  const found = readId(text) ?? leadingIds(text);
  if (!found) return [];
  // Left to `fromEntry`, since its own plain word says more than a vague title.
  if (!group.sure && readOutcome(afterId(found.rest)).sure) return [];
  if (isNamed(passage, found) || /^ \(/.test(found.rest)) return fromEntries([found], group, line);
  // A sentence, such as "C1 would have survived with an index".
  const isListed = (type === "item" || section.flat) && section.topic !== "unexpected";
  return isListed ? fromEntries([found], { ...group, sure: false }, line) : [];
}

const VERDICT_FIELD = fieldPattern("verdict|status|outcome|result|вердикт|статус|итог|результат");
const REASON_FIELD = fieldPattern("why|reason|rationale|почему|причина");

/** A field under the entry, or the part of its own line that opens with an outcome: "C1 — disk — eliminated: no index". */
function outcomeOfEntry(entry: Entry, lines: string[]): Judgement | undefined {
  const { type, section } = entry.passage;
  // In a consistency check, the text under a heading "C1" is a finding's.
  const [field] = type === "heading" && section.topic === "consistency" ? [] : valuesIn(lines, VERDICT_FIELD);
  if (field) return readOutcome(field);
  const parts = afterId(entry.rest).split(/ [—–→-] /, 9);
  const at = parts.findIndex(
    (part) => readOutcome(part.split(/[:.(]/)[0] ?? "").sure || /^[✅❌]/u.test(part),
  );
  return at < 0 ? undefined : readOutcome(parts.slice(at).join(" — "));
}

/** A configuration as a heading, an item or a paragraph that is named by its id. */
export function fromEntry(entry: Entry, judges: boolean): Mention[] {
  const { passage, ids, rest } = entry;
  if (!isNamed(passage, entry)) return [];
  const [remark, lines] = [afterId(rest), linesOf(entry)];
  const inSpace = passage.section.topic === "space";
  const byTopic = OUTCOME_OF_TOPIC[passage.section.topic ?? ""] ?? (inSpace ? "open" : undefined);
  const judgement =
    (judges ? outcomeOfEntry(entry, lines) : undefined) ?? (byTopic && { outcome: byTopic, sure: inSpace });
  if (!judgement) return [];
  const choices = (inSpace ? [...remark.split(/[,;] /), ...lines] : []).flatMap((text) => {
    const [, dimension, value] = /^([^:=]{1,40}?) ?[:=] ?(.+)/.exec(text) ?? [];
    return dimension && value && ![REASON, NOTES, OUTCOME].some((name) => name.test(dimension))
      ? { dimension, value }
      : [];
  });
  const why = valuesIn(lines, REASON_FIELD)[0] ?? (passage.type === "heading" ? lines[0] : undefined);
  const words = (judgement.outcome === "eliminated" && why) || remark;
  return ids.map((id) => ({ ...mention(id, passage.line, judgement, words), choices }));
}
