import type { HypothesisStatus } from "../types";
import { anyWord, CONDITION, NEGATION, TURN } from "./wording";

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

const EMOJI: [HypothesisStatus, RegExp][] = [
  ["partial", /[🟡🟨🟠⚠🔶]/u],
  ["confirmed", /[✅🟢🟩👍✔✓☑]/u],
  ["refuted", /[❌🔴🟥👎✗✘✖⛔🚫]/u],
  ["refined", /🔄/u],
  ["deferred", /[⏸⏭]/u],
  ["testing", /[🔬🧪]/u],
  ["open", /[⬜❓⏳]/u],
];

export const isDecisive = (status?: HypothesisStatus) => status === "confirmed" || status === "refuted";

export const emojiIn = (text: string) => EMOJI.flatMap(([status, emoji]) => (emoji.test(text) ? status : []));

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

/** The likeliest status of a folded wording that is not plain. */
export function guessStatus(wording: string): HypothesisStatus {
  const steps = wording
    .slice(0, 400)
    .replace(/[,;(] ?(?:previously|was|ранее) [^,;)]*/g, "")
    .split(/→|\bnow\b|теперь/);
  const [first = "", last = ""] = [steps[0], steps.at(-1)];
  const isCorrected =
    steps.length > 1 && (hintsIn(last).some(isDecisive) || !hintsIn(first).some(isDecisive));
  const text = (isCorrected && hintsIn(last).length > 0 ? last : first).trim();

  // An explanation counts only if it qualifies the opening, or the opening says nothing.
  const [opening = ""] = text.split(/ [-–] |[—:(]|\. /);
  const qualifies = CONDITION.test(text) || TURN.test(text) || / (?:for|для) /.test(text);
  const all = hintsIn(text).filter((status) => status !== "unknown");
  const own = hintsIn(opening.trim());
  const [hint, ...later] = qualifies || own.length === 0 ? all : own;
  const emoji = emojiIn(text);
  const status = hint ?? emoji[0] ?? "unknown";

  if (status === "open" || status === "deferred")
    return later.find((other) => other === "superseded" || other === "deferred") ?? status;
  if (!isDecisive(status)) return status;
  const isNeither = status === "refuted" && own.includes("unknown");
  if (isNeither || all.includes("inconclusive")) return "inconclusive";
  const isMixed =
    later.some((other) => other === "open" || (isDecisive(other) && other !== status)) ||
    [...all, ...emoji].includes("partial") ||
    emoji.filter(isDecisive).length > 1 ||
    (status === "confirmed" && CONDITION.test(text));
  return isMixed ? "partial" : status;
}
