import { normaliseId } from "../ids";
import type { Outline } from "../markdown/outline";
import type { RecommendationFact, RecordFact, ReviewVerdict, Supersession } from "../types";
import type { Warn } from "../yaml";
import { fieldsNamed } from "./fields";

const OUTCOMES = [
  [
    "more-needed",
    /^\P{L}*(?:more[ _-](?:research )?(?:is )?needed|(?:one more|another) iteration(?: is)?(?: needed| required|(?! \p{L}))|insufficient|not sufficient|недостаточно|(?:нужн|требу)\p{L}* (?:ещ|больше|дополн))/iu,
  ],
  ["sufficient", /^\P{L}*(?:(?:the )?(?:research|evidence) is |исследования )?(?:sufficient|достаточно)/iu],
  ["blocked", /^\P{L}*(?:blocked|заблокирован)/iu],
] as const;
const TICKED = /^(?:\[ ?[xхv✓✔✅] ?\]|[☑☒✅])\ufe0f? ?/iu;
const UNTICKED = /^(?:\[ ?\]|[☐⬜])/u;

export function readRecommendation(outline: Outline, warn: Warn): RecommendationFact | undefined {
  const lines = [
    ...outline.passages.flatMap(({ text, line, section, struck }) =>
      !struck && (section.topic === "recommendation" || TICKED.test(text)) ? { value: text, line } : [],
    ),
    ...fieldsNamed(outline, "recommendation|рекомендация"),
  ];
  const stated = lines.flatMap(({ value, line }) => {
    const label = value.replace(TICKED, "");
    const outcome = OUTCOMES.find(([, pattern]) => pattern.test(label))?.[0];
    return outcome && !UNTICKED.test(value)
      ? { fact: { outcome, label, line }, ticked: label !== value }
      : [];
  });
  const ticked = stated.filter((entry) => entry.ticked).map(({ fact }) => fact);
  const other = ticked.find(({ outcome }) => outcome !== ticked[0]?.outcome);
  if (other) warn(other.line, "More than one recommendation is ticked. The first counts.");
  const [first] = stated;
  if (ticked[0] || !first || new Set(stated.map(({ fact }) => fact.outcome)).size < OUTCOMES.length)
    return ticked[0] ?? first?.fact;
  const { line } = first.fact;
  warn(line, "All recommendations are listed and none is ticked. Put [x] before the one that holds.");
  return undefined;
}

const VERDICTS = [
  ["approve", /(?<!\p{L}|not |не )(?:approved?|одобрен\p{L}*|принят[оа]?)(?!\p{L})/iu],
  ["revise", /(?<!\p{L}|not |не )(?:revise|(?:на )?доработ\p{L}*)(?!\p{L})/iu],
  ["reject", /(?<!\p{L}|not |не )(?:reject(?:ed)?|отклон[её]н\p{L}*)(?!\p{L})/iu],
] as const;

/** The last verdict that the review states. A template's "APPROVE / REVISE / REJECT" states none. */
export function readReviewVerdict(outline: Outline): ReviewVerdict | undefined {
  return fieldsNamed(outline, "(?:final |review |overall |итоговый )?(?:verdict|вердикт)")
    .flatMap(({ value }) => {
      const opening =
        value.split(/→|->/).findLast((step) => VERDICTS.some(([, word]) => word.test(step.slice(0, 20)))) ??
        "";
      const named = VERDICTS.filter(([, word]) => word.test(opening.split(/[(—.,]/)[0] ?? ""));
      return named.length === 1 ? named.map(([verdict]) => verdict) : [];
    })
    .at(-1);
}

const D = String.raw`(?<![\p{L}\d])([DД]-?\d+[a-z]?)`;
const FROM = String.raw`(?: ?\([^)]{0,60}\))? (?:(?:RES|iter(?:ation)?) ?\d+(?:'s)? )?`;
const SUPERSEDES = new RegExp(
  `(?:${D}${FROM})?(?<!not |не )(?:supersedes|replaces|заменяет|отменяет)${FROM}${D}((?:(?:,| and| и) D\\d+(?! supersedes| replaces))*)`,
  "giu",
);
const SUPERSEDED = new RegExp(
  `(?:${D}${FROM})?(?:is |was |— )?(?<!not |не )(?:(?:superseded|replaced) by|замен[её]но?(?: на)?)${FROM}${D}`,
  "giu",
);
const ARROW = new RegExp(`${D}(?: ?\\([^)]{0,60}\\))? ?(?:→|->) ?(?=${D})`, "giu");

/** "D15 supersedes D10", said anywhere in the text or by either decision itself. */
export function readSupersessions(outline: Outline, records: RecordFact[]): Supersession[] {
  const found: Supersession[] = [];
  const scan = (text: string, line: number, own?: string) => {
    const add = (id = own, by = own) =>
      id && by && found.push({ id: normaliseId(id), by: normaliseId(by), line });
    for (const [, by, id, more = ""] of text.matchAll(SUPERSEDES))
      for (const each of [id, ...(more.match(/D\d+/g) ?? [])]) add(each, by);
    for (const [, id, by] of text.matchAll(SUPERSEDED)) add(id, by);
  };
  const listed = fieldsNamed(outline, "superseded decisions|(?:замен[её]нн|отмен[её]нн)ые решения");
  for (const { value, line } of listed)
    for (const [, id = "", by = ""] of value.matchAll(ARROW))
      found.push({ id: normaliseId(id), by: normaliseId(by), line });
  for (const { text, line } of outline.passages)
    if (/supersed|замен|отмен|replace/i.test(text)) scan(text, line);
  for (const { kind, id, text, detail, status, line } of records)
    if (kind === "decision") scan([text, detail, status].join(". "), line, id);
  return [...new Map(found.map((each) => [`${each.id} ${each.by}`, each])).values()];
}
