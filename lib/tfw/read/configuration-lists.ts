import { afterId, idsListed, leadingIds } from "../ids";
import type { PassageBlock } from "../markdown/outline";
import {
  isAboutConfigurations,
  isExact,
  isPlainTitle,
  mention,
  outcomeOfGroup,
  readId,
} from "./configuration-words";
import { isNamed } from "./entries";
import { outcomesIn, readOutcome, withRemark, type Judgement } from "./outcome";

const LABELLED =
  /^((?:unexpected )?(?:surviv(?!es )|eliminat|выжи(?:вш|л)|отсеян|исключ|отброшен|выбы|отпа)[^:(]{0,30}(?:\([^()]*\))?): (?:only |только )?(.+)/i;

/** "C2 (disk), C4 and C5." */
const isIdsAlone = (text: string) =>
  /^\p{Lu}{1,3}-?\d[^\p{L}]*$/u.test(
    text.replace(/\([^()]*\)|(?!^)\b\p{Lu}{1,3}-?\d+\p{L}?|(?<=\d)\p{Ll}|and|и/gu, ""),
  );

/** A whole list on one line. It is sure only if it holds nothing but ids, and remarks that name none of them. */
function fromLine(listed: string, group: Judgement, line: number) {
  const isBare = listed.split(/; ?/).every((part) => isIdsAlone(part.split(/ [—–-] /)[0] ?? ""));
  const entries = idsListed(listed, leadingIds);
  const remarked = new Set(entries.flatMap(({ rest }) => rest.split(/[^\p{L}\d]/u)));
  return entries.flatMap(({ ids, rest }) =>
    ids.map((id) => {
      const sure = group.sure && isBare && !remarked.has(id);
      return mention(id, line, withRemark({ ...group, sure }, rest), rest);
    }),
  );
}

/** "Survivors: C2, C4. Eliminated: C1", or a line that opens with an id in a section on configurations. */
export function fromList(passage: PassageBlock, lead: string) {
  const { type, text, line, section, level, struck } = passage;
  if (LABELLED.test(text))
    return text.split(". ").flatMap((sentence) => {
      const [, label = "", listed = ""] = LABELLED.exec(sentence) ?? [];
      const outcome = outcomesIn(label).at(-1);
      return outcome ? fromLine(listed, { outcome, sure: isPlainTitle(label) }, line) : [];
    });
  // A heading such as "C1: Too slow?" is as likely a finding's.
  if (!isAboutConfigurations(section.topic) || type === "heading") return [];
  const group = outcomeOfGroup(passage, lead);
  const found = readId(text) ?? (group && leadingIds(text));
  // A sentence, such as "C1 would have survived with an index", is no entry.
  if (!found || !(isNamed(passage, found) || isIdsAlone(text) || found.rest.startsWith(" ("))) return [];
  const remark = afterId(found.rest);
  if (!group) {
    const own = readOutcome(remark);
    return own.outcome === "open" ? [] : found.ids.map((id) => mention(id, line, own, remark));
  }
  // An entry is a guess under another ("beats:"), or behind a mark that its heading does not lead one to expect.
  const mark = outcomesIn(text.split(/\p{L}/u, 1).join().replace("[ ]", "❌"))[0] ?? group.outcome;
  const listed = { ...group, sure: group.sure && level <= 1 && !struck && mark === group.outcome };
  if (isIdsAlone(text)) return fromLine(text, listed, line);
  const judgement = withRemark({ ...listed, sure: listed.sure && isExact(found) }, remark);
  return found.ids.map((id) => mention(id, line, judgement, remark));
}
