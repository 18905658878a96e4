import { afterId, idsListed, leadingIds, type LeadingIds } from "../ids";
import type { PassageBlock } from "../markdown/outline";
import {
  isAboutConfigurations,
  mention,
  outcomeOfGroup,
  readId,
  widensIds,
  type Mention,
} from "./configuration-words";
import { isNamed } from "./entries";
import { isPlainTitle, outcomesIn, readOutcome, withRemark, type Judgement } from "./outcome";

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

/** The end of an entry's own line: "C1 — disk — eliminated: no index". */
const OWN_OUTCOME = /(?:^| [—–→-] )((?:[✅❌]|surviv|eliminated|rejected|ruled out|выжи|исключ|отсея).*)/iu;

/** "Survivors: C2, C4. Eliminated: C1", or a line that opens with an id in a section on configurations. */
export function fromList(passage: PassageBlock, lead: string): Mention[] {
  const { type, text, line, section } = passage;
  if (LABELLED.test(text))
    return text.split(". ").flatMap((sentence) => {
      const [, label = "", listed = ""] = LABELLED.exec(sentence) ?? [];
      const outcome = outcomesIn(label).at(-1);
      return outcome ? fromLine(listed, { outcome, sure: isPlainTitle(label) }, line) : [];
    });
  // A heading such as "C1: Too slow?" is as likely a finding's.
  if (!isAboutConfigurations(section.topic) || type === "heading") return [];
  const group = outcomeOfGroup(passage, lead);
  if (group && isIdsAlone(text)) return fromLine(text, group, line);
  const found = readId(text) ?? (group && leadingIds(text));
  if (!found) return [];
  const isEntry = isNamed(passage, found) || /^ \(/.test(found.rest);
  const wording = isEntry && !group?.sure && OWN_OUTCOME.exec(afterId(found.rest))?.[1];
  if (wording) return found.ids.map((id) => mention(id, line, readOutcome(wording), afterId(found.rest)));
  // A sentence, such as "C1 would have survived with an index", is a guess where it is listed.
  const isListed = (type === "item" || section.flat) && section.topic !== "unexpected";
  if (!group || !(isEntry || isListed)) return [];
  // So is an entry under another ("beats:"), or behind a mark that its heading does not lead one to expect.
  const mark = outcomesIn(/^\P{L}*/u.exec(text)?.[0].replace("[ ]", "❌") ?? "")[0] ?? group.outcome;
  const sure = group.sure && isEntry && passage.level <= 1 && mark === group.outcome;
  return fromEntries([found], { ...group, sure }, line);
}
