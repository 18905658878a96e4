import { isUnsettled } from "../current-status";
import { splitSettled } from "../settle";
import type { HypothesisStatus, VerdictFact } from "../types";
import { emojiIn, guessStatus, hintsIn, isDecisive } from "./guess-status";
import { anyWord, fold, plainOpening, TURN, weakensNo, weakensYes, type Term } from "./wording";

const CONFIRMED = "confirmed|supported|validated|proven|подтвержден[ао]?|подтвердил[ао]сь";
const REFUTED = "refuted|rejected|disprove[dn]|falsified|invalidated|опровергнут[ао]?|отвергнута|отклонена";
const BY = /^ by /;
const PARTLY = "partially|partly|частично";

/** The closed list of plain verdicts, which docs/files.md repeats. */
const TERMS: Term<HypothesisStatus>[] = [
  {
    meaning: "confirmed",
    words: anyWord(`(?:fully |strongly |полностью )?(?:${CONFIRMED})|true`),
    emoji: "✅🟢✔✓☑",
    leadsOn: BY,
  },
  {
    meaning: "refuted",
    words: anyWord(`(?:fully |полностью )?(?:${REFUTED})|false|не подтвердил[ао]сь`),
    emoji: "❌🔴✗✘✖",
    leadsOn: BY,
  },
  {
    meaning: "partial",
    words: anyWord(
      `partial|(?:${PARTLY})(?: (?:${CONFIRMED}|${REFUTED}|true))?|(?:${CONFIRMED}) (?:${PARTLY}|in part)`,
    ),
    emoji: "🟡",
    leadsOn: /^(?:[,;]| (?:for|by|для) )/,
  },
  {
    meaning: "refined",
    words: anyWord("refined|reframed|уточнен[ао]"),
    emoji: "🔄",
    leadsOn: /^ (?:to|into|by) /,
  },
  { meaning: "inconclusive", words: anyWord("inconclusive|неубедительно|неоднозначно"), leadsOn: /^[,;]/ },
  { meaning: "superseded", words: anyWord("superseded|replaced|заменен[ао](?: на)?"), leadsOn: BY },
  {
    meaning: "deferred",
    words: anyWord("deferred|postponed|отложен[ао]"),
    emoji: "⏸",
    leadsOn: /^(?:[,;]| (?:to|until|by|до|на) )/,
  },
  { meaning: "dropped", words: anyWord("dropped|withdrawn|not needed|снят[ао]") },
  {
    meaning: "open",
    words: anyWord("open|untested|needs[- ](?:research|validation)|открыт[ао]|не проверена|требует проверки"),
  },
  { meaning: "testing", words: anyWord("testing|in progress|проверяется"), emoji: "🔬" },
];

const FINISHED = anyWord("(?<!not |yet |be )(?:answered|resolved|closed|passed|failed|done|tested)");
const SUBJECT = /^([\p{So} ]*)(?:hypothesis|гипотеза) /u;

function plainStatus(text: string): HypothesisStatus | undefined {
  const opening = plainOpening(text.replace(SUBJECT, "$1"), TERMS);
  if (!opening) return undefined;
  const { meaning: status, explanation, isLabel } = opening;
  const others = hintsIn(explanation).filter((other) => other !== status);
  let isTakenBack;
  if (isDecisive(status)) {
    // People tick a question that is closed either way, so ✅ may stand before "refuted".
    const emoji = emojiIn(status === "refuted" ? text.replace(/^✅/u, "") : text);
    isTakenBack =
      isLabel ||
      others.length > 0 ||
      emoji.some((other) => other !== status) ||
      (status === "confirmed" ? weakensYes : weakensNo)(explanation);
  } else if (isUnsettled(status) || status === "dropped") {
    const isWaiting = (other: HypothesisStatus) =>
      ["open", "testing", "inconclusive", "dropped", "unknown"].includes(other);
    isTakenBack = !others.every(isWaiting) || (status !== "dropped" && FINISHED.test(explanation));
  } else if (status === "inconclusive") {
    isTakenBack = others.some((other) => isDecisive(other) || other === "partial");
  } else {
    // "Partial — holds for reads, refuted for writes" explains itself; "partial — now refuted" is corrected.
    const turn = explanation.search(TURN);
    const isCorrection =
      turn >= 0 && !(status === "partial" && /^(?:but|но|а) \S+ \S+ /.test(explanation.slice(turn)));
    const afterTurn = isCorrection ? explanation.slice(turn) : (text.split("→")[1] ?? "");
    isTakenBack = hintsIn(afterTurn).some((other) => other !== status) || (isLabel && others.length > 0);
  }
  return isTakenBack ? undefined : status;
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
export const opensWithStatus = (text: string) =>
  guessStatus(
    fold(text)
      .split(/[ ,.]+/, 3)
      .join(" "),
  ) !== "unknown" || /^(?:yes|no|да|нет)[,.]/i.test(text);

const BEFORE_VERDICT = anyWord(String.raw`not|is|was|still|both|\p{L}+ly|не|частично`, "gu");
const NOUN = /(?:ions?|ments?|ни[еяй])$/;

/** Stricter: up to its first punctuation or preposition, it holds a verdict alone. "Supported browsers have it" does not. */
export function isVerdict(text: string) {
  const [opening = ""] = fold(text).split(/[(,;—:.→]| [-–] | (?:by|for|in|to|with|but|для|на|в|с|но) /, 1);
  const words = opening.replace(BEFORE_VERDICT, "").match(/[\p{L}'-]+/gu) ?? [];
  const isOneWord = words.length < 2 && !NOUN.test(words[0] ?? "");
  return (
    (isOneWord &&
      guessStatus(opening.trim()) !== "unknown" &&
      (!words[0] || hintsIn(opening.trim()).length > 0)) ||
    readStatus(text).sure
  );
}

/** Whether a wording only points back to the verdict before it. */
export const isUnchanged = (label: string) =>
  /^\P{L}*(?:unchanged|no change|same|as before|без изменений)/iu.test(label) &&
  hintsIn(fold(label)).length === 0;

/** Where evidence has no place of its own, it often follows the verdict: "confirmed — 518 words". */
export const explanationIn = (label: string) =>
  isSettledByHand(label) ? splitSettled(label).words : (/\s[-–—]\s(.+)/.exec(label)?.[1] ?? "");
