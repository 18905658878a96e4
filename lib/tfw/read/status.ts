import { isUnsettled } from "../current-status";
import { splitSettled } from "../settle";
import type { HypothesisStatus, VerdictFact } from "../types";
import { emojiIn, guessStatus, hintsIn, isDecisive } from "./guess-status";
import { anyWord, fold, plainOpening, term } from "./wording";

const CONFIRMED = "confirmed|supported|validated|proven|подтвержден[ао]?|подтвердил[ао]сь";
const REFUTED = "refuted|rejected|disprove[dn]|falsified|invalidated|опровергнут[ао]?|отвергнута|отклонена";
const PARTLY = "partially|partly|частично";
const PARTIAL = `partial|(?:${PARTLY})(?: (?:${CONFIRMED}|${REFUTED}|true))?|(?:${CONFIRMED}) (?:${PARTLY}|in part)`;

// After a yes or a no, every word must be known: the tail names a source, gives a measurement or repeats the no.
const SOURCE = `(?:the )?(?:source |load )?(?:logs|benchmarks?|tests?|data|measurements?|analysis|experiments?)
  |замер(?:ы|ами)|тест(?:ы|ами)|лог(?:и|ами)|данны(?:е|ми)`;
const FIGURE = String.raw`\d[\d.,]* ?(?:%|×|x|m?s|[kmg]b|мс|с)?`;
const MEASUREMENT = `(?:the )?(?:(?:median|mean|p\\d\\d|latency|throughput|cost|time|задержка|медиана) ){1,2}
  (?:fell|dropped|rose|grew|упала|выросла) (?:(?:by|на) ${FIGURE}|(?:from|с) ${FIGURE} (?:to|до) ${FIGURE})`;
const GROUNDS = `high confidence|(?:by |see )?(?:${SOURCE})|${MEASUREMENT}`;
const DENIAL = `(?:${SOURCE}) (?:shows?|showed|показали) (?:the opposite|the reverse|обратное)
  |the (?:opposite|reverse) is true|no (?:measurable )?(?:effect|gain|difference)|(?:эффекта|разницы) нет`;
const AFTER_YES = anyWord(`^(?:${GROUNDS})$`);
const AFTER_NO = anyWord(`^(?:${GROUNDS}|${DENIAL})$`);

// The other words claim less. Their tail must bear them out, by naming the part that holds or what is missing.
const A_SHARE = String.raw`(?<![\d.])[1-9]\d?(?:\.\d+)?%|(?<!\d)[1-9]\d* (?:of|из) \d+`;
const A_PART = anyWord(String.raw`${A_SHARE}|only|только|лишь|^(?:for|для)
  |(?:holds|true|confirmed|верна) (?:for|of|on|in|для)|(?<=\p{L}, )(?:but|not|never|но|не)`);
/** What limits a yes or a no in such a tail to a part. It must stand in the same clause. */
const A_SCOPE = anyWord(
  `${A_SHARE}|for(?! good| real| sure)|(?:holds|true) (?:of|on|in|only)|as a (?:complete|full|general)|для`,
);
const CLAUSE_BREAK = /[,;:.] | [—–-] |[()]| (?=(?:but|yet|and|но|а|и) )/;
const A_LACK =
  anyWord(`needs|awaits|waits|neither|too (?:few|small|early)|(?:no|not enough|insufficient) (?:data|evidence)
  |not (?:yet )?(?:tested|measured)|out of scope|^new$|нужн\\p{L}|(?:нет|мало) данных|вне рамок`);
const SUCCESSOR = anyWord(String.raw`^(?:(?:by|to|into|на) )?[hн]\d+\p{L}?(?:(?:,| and| и) [hн]\d+\p{L}?)*$`);
/** Signs that such a tail goes on to correct the word, or speaks of the whole rather than a part. */
const CORRECTION = anyWord(`→|now|later|then|at first|actually|in fact|re-?run|all|every\\p{L}*|nothing|none
  |теперь|потом|затем|сначала|все\\p{L}*|ничего`);

/** The closed list of plain verdicts, which docs/files.md repeats. The first match counts. */
const TERMS = [
  term("partial", PARTIAL, "🟡", A_PART),
  term("confirmed", `(?:fully |strongly |полностью )?(?:${CONFIRMED})|true`, "✅🟢✔✓☑", AFTER_YES),
  term("refuted", `(?:fully |полностью )?(?:${REFUTED})|false|не подтвердил[ао]сь`, "❌🔴✗✘✖", AFTER_NO),
  term("refined", "refined|reframed|уточнен[ао]", "🔄", anyWord(`${SUCCESSOR.source}|${A_PART.source}`)),
  term("inconclusive", "inconclusive|неубедительно|неоднозначно", "", A_LACK),
  term("superseded", "superseded|replaced|заменен[ао]", "", SUCCESSOR),
  term("deferred", "deferred|postponed|отложен[ао]", "⏸", anyWord(`^(?:to|until|до)|${A_LACK.source}`)),
  term("dropped", "dropped|withdrawn|not needed|снят[ао]", "", A_LACK),
  term(
    "open",
    "open|untested|needs[- ](?:research|validation)|открыт[ао]|не проверена|требует проверки",
    "",
    A_LACK,
  ),
  term("testing", "testing|in progress|проверяется", "🔬"),
];

function plainStatus(text: string): HypothesisStatus | undefined {
  const opening = plainOpening<HypothesisStatus>(text.replace(/^(?:hypothesis|гипотеза) /, ""), TERMS);
  if (!opening || CORRECTION.test(opening.tail)) return undefined;
  const { meaning, tail } = opening;
  // People tick a question that is closed either way, so ✅ may stand before "refuted".
  const emoji = emojiIn(meaning === "refuted" ? text.replace(/^✅/u, "") : text);
  if (isDecisive(meaning)) return emoji.every((other) => other === meaning) ? meaning : undefined;
  // "Partial — holds for reads, refuted for writes" explains itself. Nothing else leaves room for a verdict.
  const isOfPart = (clause: string) =>
    (meaning === "partial" || meaning === "refined") && A_SCOPE.test(clause);
  const clauses = tail.split(CLAUSE_BREAK).filter((clause) => !isOfPart(clause));
  return hintsIn(clauses.join(", ")).some(isDecisive) ? undefined : meaning;
}

const settledStatus = (label: string) => plainStatus(fold(splitSettled(label).plain ?? ""));

export const isSettledByHand = (label: string) => settledStatus(label) !== undefined;

/** The status that a wording stands for, and whether it says so plainly. */
export function readStatus(label: string): Pick<VerdictFact, "status" | "sure"> {
  const text = fold(label);
  const [before = "", ...after] = text.split("→");
  // "open → confirmed" moves on from a wait, and so corrects no verdict.
  const movesOn = after.length === 1 && isUnsettled(plainStatus(before.trim()) ?? "confirmed");
  const status = settledStatus(label) ?? plainStatus(movesOn ? after.join().trim() : text);
  return status ? { status, sure: true } : { status: guessStatus(text), sure: false };
}

export const statusOf = (label: string) => readStatus(label).status;

/** `inField` is false where the wording stands in no status column or field, which makes even a plain one a guess. */
export function verdictOf(label: string, evidence = "", inField = true): VerdictFact {
  const { status, sure } = readStatus(label);
  return { status, sure: sure && (inField || isSettledByHand(label)), cell: null, label, evidence };
}

/** Whether a text looks like a verdict from its first words, which tells where in a row the verdict is. */
export const opensWithStatus = (text: string) =>
  guessStatus(
    fold(text)
      .split(/[ ,.]+/, 3)
      .join(" "),
  ) !== "unknown";

/** Whether a text is a plain word, perhaps negated, up to its first mark or preposition. "Supported browsers" is not. */
export function isVerdict(text: string) {
  const [opening = ""] = fold(text).split(/[(,;—:.]| (?:[-–]|by|for|in|to|with|but|для|на|в|с|но) /, 1);
  return readStatus(opening.replace(/(?:not|не) (?!needed|проверена)/, "")).sure;
}

/** Whether a wording only points back to the verdict before it. */
export const isUnchanged = (label: string) =>
  /^\P{L}*(?:unchanged|no change|same|as before|без изменений)/iu.test(label) && !hintsIn(fold(label)).length;

/** Where evidence has no place of its own, it often follows the verdict: "confirmed — 518 words". */
export const explanationIn = (label: string) =>
  isSettledByHand(label) ? splitSettled(label).words : (/\s[-–—]\s(.+)/.exec(label)?.[1] ?? "");
