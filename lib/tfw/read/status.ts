import { isUnsettled } from "../current-status";
import { splitSettled } from "../settle";
import type { HypothesisStatus, VerdictFact } from "../types";
import { emojiIn, guessStatus, hintsIn, isDecisive } from "./guess-status";
import { anyWord, fold, plainOpening, term, TURN, weakensNo, weakensYes } from "./wording";

const CONFIRMED = "confirmed|supported|validated|proven|подтвержден[ао]?|подтвердил[ао]сь";
const REFUTED = "refuted|rejected|disprove[dn]|falsified|invalidated|опровергнут[ао]?|отвергнута|отклонена";
const BY = /^ by /;
const PARTLY = "partially|partly|частично";
const PARTIAL = `partial|(?:${PARTLY})(?: (?:${CONFIRMED}|${REFUTED}|true))?|(?:${CONFIRMED}) (?:${PARTLY}|in part)`;

/** The closed list of plain verdicts, which docs/files.md repeats. */
const TERMS = [
  term("confirmed", `(?:fully |strongly |полностью )?(?:${CONFIRMED})|true`, "✅🟢✔✓☑", BY),
  term("refuted", `(?:fully |полностью )?(?:${REFUTED})|false|не подтвердил[ао]сь`, "❌🔴✗✘✖", BY),
  term("partial", PARTIAL, "🟡", /^(?:[,;]| (?:for|by|для) )/),
  term("refined", "refined|reframed|уточнен[ао]", "🔄", /^ (?:to|into|by) /),
  term("inconclusive", "inconclusive|неубедительно|неоднозначно", "", /^[,;]/),
  term("superseded", "superseded|replaced|заменен[ао](?: на)?", "", BY),
  term("deferred", "deferred|postponed|отложен[ао]", "⏸", /^(?:[,;]| (?:to|until|by|до|на) )/),
  term("dropped", "dropped|withdrawn|not needed|снят[ао]"),
  term("open", "open|untested|needs[- ](?:research|validation)|открыт[ао]|не проверена|требует проверки"),
  term("testing", "testing|in progress|проверяется", "🔬"),
];

const FINISHED = anyWord("(?<!not |yet |be )(?:answered|resolved|closed|passed|failed|done|tested)");
const CORRECTION = new RegExp(`→|[—–:(] ?(?:but )?\\S+\\)?$|(?!but |но |а )${TURN.source}`, "u");
const SUBJECT = /^([\p{So} ]*)(?:hypothesis|гипотеза) /u;

/** A second clause, or a word that bounds or compares, is where a yes or a no is usually narrowed. */
const SECOND_CLAUSE = /\p{L}.*[,;:.] \p{L}/u;
const BOUND = anyWord(String.raw`for|up to|below|under|above|than|(?<!\d )(?:of|из)(?= \p{L})|для|меньше`);
/** A proposal is rejected too, so with a reason the word need not mean that a hypothesis is false. */
const REJECTED = /^\P{L}*(?:rejected|отклонена)/u;

/** Whether what follows a plain word may limit or reverse it. A yes or a no is the easiest to take back. */
function isTakenBack(status: HypothesisStatus, explanation: string, text: string) {
  const others = hintsIn(explanation).filter((other) => other !== status);
  if (isDecisive(status)) {
    // People tick a question that is closed either way, so ✅ may stand before "refuted".
    const emoji = emojiIn(status === "refuted" ? text.replace(/^✅/u, "") : text);
    if (others.length > 0 || emoji.some((other) => other !== status)) return true;
    if (SECOND_CLAUSE.test(explanation) || (explanation && REJECTED.test(text))) return true;
    return status === "refuted" ? weakensNo(explanation) : weakensYes(explanation) || BOUND.test(explanation);
  }
  // "Partial — holds for reads, refuted for writes" explains itself; "partial — now refuted" is corrected.
  if (["partial", "refined", "superseded"].includes(status))
    return others.length > 0 && CORRECTION.test(text);
  return (
    others.some((other) => isDecisive(other) || other === "partial") ||
    (isUnsettled(status) && FINISHED.test(explanation))
  );
}

function plainStatus(text: string): HypothesisStatus | undefined {
  const opening = plainOpening<HypothesisStatus>(text.replace(SUBJECT, "$1"), TERMS);
  if (!opening || (opening.isLabel && isDecisive(opening.meaning))) return undefined;
  return isTakenBack(opening.meaning, opening.explanation, text) ? undefined : opening.meaning;
}

/** The status that a wording stands for, and whether it says so plainly. */
export function readStatus(label: string): Pick<VerdictFact, "status" | "sure"> {
  const text = fold(label);
  const [, waiting = "", verdict = ""] = /^([^→]{1,30})→(.*)/.exec(text) ?? [];
  const status =
    plainStatus(fold(splitSettled(label).plain ?? "")) ??
    // "open → confirmed" moves on from a wait, and so corrects no verdict.
    (isUnsettled(plainStatus(waiting.trim()) ?? "confirmed")
      ? plainStatus(verdict.trim())
      : plainStatus(text));
  return status ? { status, sure: true } : { status: guessStatus(text), sure: false };
}

export const statusOf = (label: string) => readStatus(label).status;

export const isSettledByHand = (label: string) => readStatus(splitSettled(label).plain ?? "").sure;

/** `inField` is false where the wording stands in no status column or field, which makes even a plain one a guess. */
export function verdictOf(label: string, evidence = "", inField = true): VerdictFact {
  const { status, sure } = readStatus(label);
  return { status, sure: sure && (inField || isSettledByHand(label)), cell: null, label, evidence };
}

/** Whether a text looks like a verdict from its first words, which tells where in a row or a line the verdict is. */
export function opensWithStatus(text: string) {
  const words = fold(text).split(/[ ,.]+/, 3);
  return guessStatus(words.join(" ")) !== "unknown" || /^(?:yes|no|да|нет)[,.]/i.test(text);
}

const BEFORE_VERDICT = anyWord(String.raw`not|is|was|still|both|\p{L}+ly|не|частично`, "gu");
const NOUN = /(?:ions?|ments?|ни[еяй])$/;

/** Whether a text is a verdict alone up to its first punctuation or preposition. "Supported browsers have it" is not. */
export function isVerdict(text: string) {
  const [opening = ""] = fold(text).split(/[(,;—:.→]| [-–] | (?:by|for|in|to|with|but|для|на|в|с|но) /, 1);
  const words = opening.replace(BEFORE_VERDICT, "").match(/[\p{L}'-]+/gu) ?? [];
  const isOneWord = words.length < 2 && !NOUN.test(words[0] ?? "");
  const isHinted = guessStatus(opening.trim()) !== "unknown" && (!words[0] || hintsIn(opening.trim())[0]);
  return Boolean(isOneWord && isHinted) || readStatus(text).sure;
}

/** Whether a wording only points back to the verdict before it. */
export const isUnchanged = (label: string) =>
  /^\P{L}*(?:unchanged|no change|same|as before|без изменений)/iu.test(label) && !hintsIn(fold(label)).length;

/** Where evidence has no place of its own, it often follows the verdict: "confirmed — 518 words". */
export const explanationIn = (label: string) =>
  isSettledByHand(label) ? splitSettled(label).words : (/\s[-–—]\s(.+)/.exec(label)?.[1] ?? "");
