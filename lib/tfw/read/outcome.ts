import { splitSettled } from "../settle";
import type { ConfigurationFact, Outcome } from "../types";
import { anyWord, fold, NEGATION, plainOpening, term, weakensNo, weakensYes } from "./wording";

export type Judgement = Pick<ConfigurationFact, "outcome" | "sure">;

/** The closed list of plain outcomes, which docs/files.md repeats. */
const TERMS = [
  term("survived", "survive[sd]|survivor|выжил[аи]?|выживает", "✅🟢✔✓"),
  term(
    "eliminated",
    "eliminated|rejected|ruled out|(?:исключен|отсеян|отброшен|отклонен)[аоы]?",
    "❌🔴✗✘",
    /^ by /,
  ),
];

/** Starts of words that hint at an outcome, for guesses. */
const FALLS =
  "eliminat|reject|kill|dropped|discard|removed|excluded|dominated|ruled out|non-?viable|^fail|исключ|отсе[яи]|выбы|отклон|отброш|отверг|отпа[дл]";
const STANDS =
  "surviv|viable|preferred|recommended|retain|remain|kept|keep$|^pass|revived|reinstated|restored|выжи|проход|прош[ел]|жизнеспособ";
const HINT = new RegExp(`(?<!\\p{L})(?:(${FALLS})|${STANDS})|([❌🔴✗✘])|[✅🟢✔✓]`, "gu");

export const opposite = (outcome: Outcome): Outcome => (outcome === "survived" ? "eliminated" : "survived");

/** The outcomes that a text hints at, in its order. A negation in the same clause turns one round. */
export function outcomesIn(wording: string): Outcome[] {
  return fold(wording.slice(0, 1000))
    .split(/[.,;:—(]/)
    .flatMap((clause) =>
      [...clause.trim().matchAll(HINT)].map(({ 1: word, 2: emoji, index }) => {
        const outcome = word || emoji ? "eliminated" : "survived";
        return NEGATION.test(clause.trim().slice(0, index)) ? opposite(outcome) : outcome;
      }),
    );
}

function plainOutcome(wording: string) {
  const opening = plainOpening<Outcome>(fold(wording), TERMS);
  if (!opening) return undefined;
  const { meaning: outcome, explanation } = opening;
  const isTakenBack =
    outcomesIn(wording).includes(opposite(outcome)) ||
    (outcome === "survived" ? weakensYes : weakensNo)(explanation);
  return isTakenBack ? undefined : outcome;
}

/** The outcome that a person has put before the author's words. */
export const settledOutcome = (wording: string) => plainOutcome(splitSettled(wording).plain ?? "");

/** What a cell or a field for the outcome says. One that cannot be made out leaves the configuration open. */
export function readOutcome(wording: string): Judgement {
  const plain = settledOutcome(wording) ?? plainOutcome(wording);
  if (plain) return { outcome: plain, sure: true };
  const words = outcomesIn(wording.replace(/^\p{So}/u, ""));
  return { outcome: words[0] ?? outcomesIn(wording)[0] ?? "open", sure: false };
}

/** The closed list of headings and labels under which all is plainly a survivor, or plainly eliminated. */
const PLAIN_TITLE =
  /^\P{L}*(?:(?:final |unexpected )?survivors?|eliminations|(?:surviving|eliminated|rejected)(?: config(?:uration)?s?)?|(?:неожиданн\p{L}+ )?(?:выжившие|исключенные|отсеянные|отброшенные)(?: конфигурации)?|выжили)(?: ?\((.*))?:?$/u;
const OTHER_TIME = anyWord(
  "if|unless|before|previous\\p{L}*|earlier|iter\\p{L}*|so far|provisional|если|до|ранее|итераци\\p{L}",
);

export function isPlainTitle(title: string) {
  const [match, aside = ""] = PLAIN_TITLE.exec(fold(title)) ?? [];
  return match !== undefined && !OTHER_TIME.test(aside) && !NEGATION.test(aside);
}

/** An entry of a list or table whose title gives the outcome, once the entry's own remark has been heard. */
export function withRemark(listed: Judgement, remark: string): Judgement {
  const settled = settledOutcome(remark);
  if (settled) return { outcome: settled, sure: true };
  const other = opposite(listed.outcome);
  const text = fold(remark);
  if (outcomesIn(/^\P{L}*(?:not |не )?\p{L}*/u.exec(text)?.[0] ?? "")[0] === other)
    return { outcome: other, sure: false };
  // A clause that names another configuration is about that one: "C2 survives and is cheaper".
  const own = text.split(/[.;]/).filter((clause) => !/(?<!\p{L})[cск]\d/u.test(clause));
  const isConditional =
    /^(?:only (?:if|when|with|for)|if|unless|except|conditional|provisional|только|если|кроме|условно)/;
  const isDoubted = own.some((clause) => outcomesIn(clause).includes(other)) || isConditional.test(text);
  return { ...listed, sure: listed.sure && !isDoubted };
}
