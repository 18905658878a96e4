import { splitSettled } from "../settle";
import type { ConfigurationFact, Outcome } from "../types";
import { anyWord, CONDITION, fold, NEGATION, plainOpening, term } from "./wording";

export type Judgement = Pick<ConfigurationFact, "outcome" | "sure">;

/** The closed list of plain outcomes, which docs/files.md repeats. */
const TERMS = [
  term("survived", "survive[sd]|survivor|выжил[аи]?|выживает", "✅🟢✔✓"),
  term("eliminated", "eliminated|rejected|ruled out|(?:исключен|отсеян|отброшен|отклонен)[аоы]?", "❌🔴✗✘"),
];

/** Starts of words that hint at an outcome, for guesses. */
const FALLS = `eliminat|reject|kill|dropped|discard|removed|excluded|dominated|ruled out|non-?viable|abandon|scrapped|shelved
  |(?:^|(?:is|was|got) )(?:cut|out|dead|gone)\\b|^fail|^lost(?! no)|исключ|отсе[яи]|выбы|отклон|отброш|отверг|отпа[дл]|снят`;
const STANDS = `surviv|viable|preferred|recommended|retain|remain|kept|keep$|^pass|revived|reinstated|restored|ma[dk]es? (?:it$|the cut)
  |выжи|проход|прош[ел]|жизнеспособ`;
const HINT = anyWord(`(?:(${FALLS}|[❌🔴✗✘])|${STANDS}|[✅🟢✔✓])\\p{L}*`, "gu");

export const NAMES_A_CONFIGURATION = /(?<!\p{L})[cск]\d/iu;

export const opposite = (outcome: Outcome): Outcome => (outcome === "survived" ? "eliminated" : "survived");

const clausesOf = (wording: string) => fold(wording.slice(0, 1000)).split(/ ?[.,;:—()] ?/);

/** The outcomes that a text hints at, in its order. A negation in the same clause turns one round. */
export const outcomesIn = (wording: string): Outcome[] =>
  clausesOf(wording).flatMap((clause) =>
    [...clause.matchAll(HINT)].map(({ 1: falls, index }) =>
      Boolean(falls) === NEGATION.test(clause.slice(0, index)) ? "survived" : "eliminated",
    ),
  );

export function plainOutcome(wording: string) {
  const outcome = plainOpening<Outcome>(fold(wording), TERMS)?.meaning;
  return outcome && !outcomesIn(wording).includes(opposite(outcome)) ? outcome : undefined;
}

/** The outcome that a person has put before the author's words. */
export const settledOutcome = (wording: string) => plainOutcome(splitSettled(wording).plain ?? "");

/** What a cell or a field for the outcome says. One that cannot be made out leaves the configuration open. */
export function readOutcome(wording: string): Judgement {
  const plain = settledOutcome(wording) ?? plainOutcome(wording);
  return { outcome: plain ?? outcomesIn(wording)[0] ?? "open", sure: plain !== undefined };
}

const DENIES = anyWord("not|never|no longer|cannot|\\p{L}+n't|не");

/** An entry of a list or table whose title gives the outcome, once the entry's own remark has been heard. */
export function withRemark(listed: Judgement, remark: string): Judgement {
  const settled = settledOutcome(remark);
  if (settled) return { outcome: settled, sure: true };
  const [other, [opening = ""]] = [opposite(listed.outcome), clausesOf(remark)];
  // What follows another configuration's id is about that one: "C2 survives and is cheaper".
  const own = remark.split(/[.;]/).map((sentence) => sentence.split(NAMES_A_CONFIGURATION, 1).join());
  if (outcomesIn(opening.split(" ", 4).join(" "))[0] === other && own[0])
    return { outcome: other, sure: false };
  const isDoubted =
    own.flatMap(outcomesIn).includes(other) ||
    opening.search(CONDITION) === 0 ||
    (listed.outcome === "survived" && DENIES.test(opening));
  return { ...listed, sure: listed.sure && !isDoubted };
}
