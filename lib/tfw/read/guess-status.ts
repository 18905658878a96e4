import type { HypothesisStatus } from "../types";
import { anyWord, CONDITION, NEGATION } from "./wording";

/**
 * Starts of words that hint at a status. A miss costs little, since every result is shown as a guess: do not grow
 * this list for single wordings. Of two hints that start at one place, the one listed first counts.
 */
const HINTS: [HypothesisStatus, string][] = [
  [
    "deferred",
    `defer|postpon|parked|on hold|(?:held )?for later|next iter|out of scope for|not re-?(?:test|check|visit)|carried
    |отлож|перенес`,
  ],
  [
    "inconclusive",
    `inconclusive|insufficient|not enough|no (?:data|evidence)|too (?:few|early)|ambiguous|undecided|unclear|neither.*
    |far from \\p{L}|недостаточно|(?:нет|мало) данных|данных (?:нет|мало)|неоднознач|неясн`,
  ],
  [
    "open",
    `(?:re)?open|^new$|pending|tbd|awaiting|un(?:test|verif|validat|confirm|prove|resolv|measur|check)|(?:needs|requires)[- ](?!refine)\\p{L}
    |to be \\p{L}|(?:\\p{L}+ )?for testing|(?:not yet|cannot be|can't be) \\p{L}|not (?:test|measur|check|prove|establish|\\p{L}+ yet)
    |открыт|не ?(?:провер|исслед|установл|доказ|удалось)|пока не \\p{L}|требует`,
  ],
  ["testing", "testing$|in progress|being \\p{L}|проверяется|в работе"],
  [
    "partial",
    `partial|partly|in part\\b|mostly|largely|mixed|conditional|provisional|caveat|nuance|reservation|yes and no|weak
    |частич|отчасти|в основном|оговорк|условно|не полностью`,
  ],
  ["dropped", "dropped|withdrawn|removed|obsolete|not needed|out of scope|n/a\\b|снят|отменен|не ?актуальн"],
  ["superseded", "supersed|replaced|merged|subsumed|duplicate of|заменен"],
  ["refined", "refine|refram|revised|reformulat|narrowed|extended$|уточн|переформулир"],
  [
    "refuted",
    `refut|reject|disprov|falsif|invalid|contradict|overturn|ruled out|incorrect
    |(?:prove[dn] |confirmed )?(?:false(?! positive| negative)|wrong)
    |(?:opposite|reverse) (?:is |was )?(?:true|hold)|^no$|опроверг|отверг|отклонен|неверн|ложн|^нет$`,
  ],
  [
    "confirmed",
    `confirm|support(?:ed|s)|validated|verified|prove[dn]|accepted|justified|holds?\\b|works (?:for|on|in|with)\\b|true\\b|^yes\\b
    |подтвер(?!ждени)|доказан|верн[ао]|принят|^да$`,
  ],
];
const HINT = anyWord(HINTS.map(([, starts]) => `((?:${starts})\\p{L}*)`).join("|"), "gu");

const EMOJI: [HypothesisStatus, string][] = [
  ["partial", "🟡🟨🟠⚠🔶"],
  ["confirmed", "✅🟢🟩👍✔✓☑"],
  ["refuted", "❌🔴🟥👎✗✘✖⛔🚫"],
  ["refined", "🔄"],
  ["deferred", "⏸⏭"],
  ["testing", "🔬🧪"],
  ["open", "⬜❓⏳"],
];

export const isDecisive = (status?: HypothesisStatus) => status === "confirmed" || status === "refuted";

export const emojiIn = (text: string) =>
  EMOJI.flatMap(([status, marks]) => ([...marks].some((mark) => text.includes(mark)) ? status : []));

/** The statuses that a folded text hints at, in its order. "Not confirmed" is refuted; "not refuted" is unknown. */
export function hintsIn(text: string): HypothesisStatus[] {
  return [...text.matchAll(HINT)].map(({ index, ...groups }) => {
    const [status = "unknown"] = HINTS.find((_, at) => groups[at + 1]) ?? [];
    const before = /(?:[\p{L}']+[ -]){0,2}$/u.exec(text.slice(Math.max(index - 40, 0), index))?.[0] ?? "";
    if (!NEGATION.test(before)) return status;
    if (/fully|полностью/.test(before)) return "partial";
    return status === "confirmed" ? "refuted" : "unknown";
  });
}

/** The likeliest status of a folded wording that is not plain: its first hint, after the last correction. */
export function guessStatus(wording: string): HypothesisStatus {
  const steps = wording.slice(0, 400).split(/→|\bnow\b|теперь/);
  const text = (steps.findLast((step) => hintsIn(step.trim()).length > 0) ?? steps[0] ?? "").trim();
  // What follows a dash or a bracket explains, and counts only if the opening says nothing or is qualified.
  const [opening = ""] = text.split(/ [-–] |[—(]|\. /);
  const all = hintsIn(text);
  const hints = CONDITION.test(text) || hintsIn(opening.trim()).length === 0 ? all : hintsIn(opening.trim());
  const signs = [...hints.filter((hint) => hint !== "unknown"), ...emojiIn(text)];
  const [status = "unknown"] = signs;
  if (!isDecisive(status)) return signs.includes("superseded") ? "superseded" : status;
  if (all.includes("inconclusive") || (status === "refuted" && hints.includes("unknown")))
    return "inconclusive";
  const isMixed = signs.some(
    (sign) => sign !== status && (isDecisive(sign) || sign === "partial" || sign === "open"),
  );
  return isMixed || (status === "confirmed" && CONDITION.test(text)) ? "partial" : status;
}
