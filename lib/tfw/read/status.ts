import type { HypothesisStatus, VerdictFact } from "../types";
import { fromWords, isDecisive, NEGATION, UNMISTAKABLE, wordsBefore } from "./status-sentence";
import { fold, statusMarks, statusWords } from "./status-words";

const CORRECTION =
  /→|[,;] (?=\p{L}+ in iter)|[,;—(] ?(?:but |а )?(?:now|then|later|теперь|затем|стало)(?!\p{L}):?/u;
/** "Iter 1: confirmed; iter 2: refuted" is a correction too. */
const DATED = /(?:^|[;,.] )(?:iter(?:ation)?|res|итерация) ?\d+ ?[:—–-] /g;
const FROM_TO = /^\P{L}*(?:\p{L}+ )?from (.{3,40}?) to /u;
const UNCHANGED = /^\P{L}*(?:unchanged|no change|same|as before|без изменений|не изменил)/u;
const PAST =
  /(?<!\p{L})(?:previously|formerly|originally|initially|(?:up|down)graded from|ранее|изначально|(?<=[,;] )(?:was|был[ао]?)) [^,;]*/gu;
const PAST_ASIDE = /\((?:was |был|(?:iter\p{L}*|res) ?\d+:)[^()]*\)/gu;
/** These say where the work stands, and leave the verdict to what follows: "Resolved: no". */
const PREAMBLE =
  /^\P{L}*?(?:resolved|answered|closed|tested|verified|checked|new|новая|(?:проверен|закрыт|решен)[ао]?)(?: ?[-–—:,(] ?| (?=\P{L}))/u;
/** What may stand before the word of a verdict. */
const LEAD =
  /^(?:\P{L}*(?:\p{L}+ly|not|is|was|has|been|remains|stays|still|now|both|all|the|hypothesis|user|не|была|остается|гипотеза|обе|полностью|оказалась|\p{L}+но)(?!\p{L}))*\P{L}*$/u;
const EXPLANATION = /\s[-–]\s|—|[:.](?:\s|$)/;

/** Whether a text is a verdict, rather than prose that happens to hold a verdict's word. */
export function startsWithStatus(label: string) {
  const text = fold(label);
  const [first] = statusWords(text);
  return (first !== undefined && wordsBefore(text, first) <= 1) || statusMarks(text.slice(0, 6)).length > 0;
}

/** Stricter: a verdict and no more. "Confirmed by the logs" is one, "Supported browsers have it" is not. */
export function isVerdict(label: string) {
  const [opening = ""] = fold(label)
    .split(/[(,;]|\s[-–]\s|—|[:.](?:\s|$)/)
    .filter((part) => part.trim());
  const [core = ""] = opening.split(
    / (?:by|for|in|on|at|as|to|with|but|and|because|since|для|по|на|в|с|до|но|и) /u,
  );
  const [first] = statusWords(opening);
  if (!first) return statusMarks(opening.trim()).length > 0 && !/\p{L}{4}|\p{L} \p{L}/u.test(opening);
  const last = statusWords(core).at(-1) ?? first;
  const rest = core
    .slice(last.end)
    .replace(/ (?:evidence|support|data|results?|\p{L}+ly|\p{L}+но)(?!\p{L})/u, "");
  return LEAD.test(opening.slice(0, first.index)) && !/\p{L}/u.test(rest);
}

/** What the words after a dash or in brackets do to the status before them. */
function qualified(status: HypothesisStatus, aside: string, whole: string): HypothesisStatus {
  const [word] = statusWords(aside);
  const opening = word && wordsBefore(aside, word) === 0 ? word.status : undefined;
  if (status === "open" && opening === "deferred") return "deferred";
  if (!isDecisive(status)) return status;
  const isHedged =
    opening === "partial" && isVerdict(aside) && (status === "confirmed" || aside.split(" ").length <= 2);
  const isTwoSided =
    statusMarks(whole).filter(isDecisive).length > 1 ||
    (isDecisive(opening) && /^\P{L}*\p{L}+ (?:for|on|as|для) /u.test(aside));
  return isHedged || (isTwoSided && fromWords(whole) === "partial") ? "partial" : status;
}

/** Whether a wording only points back to the verdict before it. */
export function isUnchanged(label: string) {
  const text = fold(label);
  return UNCHANGED.test(text) && statusWords(text).length === 0;
}

/** After a verdict, an arrow may lead to what follows from it: "refuted → replaced by H4" corrects nothing. */
function corrects(step: string, before: string) {
  if (!startsWithStatus(step) || EXPLANATION.test(before)) return false;
  const [status, earlier] = [step, before].map((text) => statusWords(text)[0]?.status);
  const isBare = !/\p{L} +[\p{L}\d]/u.test(step.split(/[(—,;]/)[0] ?? "");
  return !isDecisive(earlier) || !status || isDecisive(status) || status === "partial" || isBare;
}

/** The part of a wording that stands: what follows its last correction. */
function standing(folded: string) {
  const answer = folded.replace(PREAMBLE, "");
  const steps = (isVerdict(answer) ? answer : folded)
    .replace(DATED, "→")
    .replace(FROM_TO, "$1 → ")
    .split(CORRECTION);
  const last = steps.findLastIndex((step, at) => at > 0 && corrects(step, steps.slice(0, at).join("")));
  return steps.slice(Math.max(last, 0)).join(" — ").trim();
}

/** What emoji say, where the words beside them name no status. */
function fromMarks(opening: string): HypothesisStatus | undefined {
  const marks = statusMarks(opening.trim());
  if (marks.includes("confirmed") && (marks.length > 1 || /\b(?:but|only)\b|(?<!\p{L})но /u.test(opening)))
    return "partial";
  if (isDecisive(marks[0]) && /except|кроме/.test(opening)) return "partial";
  return marks[0] === "confirmed" && NEGATION.test(opening) ? "unknown" : marks[0];
}

/**
 * The status that an author's wording stands for. Words outrank emoji, the opening words outrank the
 * explanation after them, and a correction outranks what it corrects.
 */
export function statusOf(label: string): HypothesisStatus {
  const folded = fold(label).replace(PAST_ASIDE, "");
  if (/^\P{L}*→ ?(?:iter|итерац)\p{L}* ?\d+$/u.test(folded)) return "deferred";
  const text = standing(folded);
  const [opening = "", explanation = ""] = text
    .replace(/\([^()]*\)/g, " ")
    .replace(PAST, "")
    .split(EXPLANATION);
  const asides = [/\(([^()]*)\)/.exec(text)?.[1] ?? "", explanation].map((aside) => aside.trim());
  const status = fromWords(opening);
  if (status)
    return asides.reduce<HypothesisStatus>((result, aside) => qualified(result, aside, text), status);
  const marked = fromMarks(opening);
  const isBare = !/\p{L}/u.test(opening);
  const aside = asides.find((each) => (marked && !isBare ? UNMISTAKABLE.test(each) : startsWithStatus(each)));
  if (aside) return fromWords(aside) ?? statusMarks(aside)[0] ?? "unknown";
  // With nothing after it, "previously confirmed" still stands.
  return marked ?? (isBare && !text.includes("(") ? fromWords(text) : undefined) ?? "unknown";
}

export const verdictOf = (label: string, evidence = ""): VerdictFact => ({
  status: statusOf(label),
  sure: statusOf(label) !== "unknown",
  cell: null,
  label,
  evidence,
});

/** Where evidence has no place of its own, it often follows the verdict: "confirmed — 518 words". */
export const explanationIn = (label: string) => /\s[-–—]\s(.+)/.exec(label)?.[1] ?? "";
