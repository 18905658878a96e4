import type { Outline } from "../markdown/outline";
import { normaliseId } from "../ids";
import type { RecommendationFact, RecordFact, ReviewVerdict, Supersession } from "../types";
import type { Warn } from "../yaml";
import { fieldsNamed } from "./fields";
import { anyWord, fold } from "./wording";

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
    return outcome && !UNTICKED.test(value) ? { outcome, label, line, ticked: label !== value } : [];
  });
  const chosen = stated.some(({ ticked }) => ticked) ? stated.filter(({ ticked }) => ticked) : stated;
  const [first] = chosen;
  const other = chosen.find(({ outcome }) => outcome !== first?.outcome);
  if (other) warn(other.line, "More than one recommendation is given. Put [x] before the one that holds.");
  return first && !other ? { outcome: first.outcome, label: first.label, line: first.line } : undefined;
}

const VERDICT = anyWord(
  String.raw`(?<!not |не )(?:(?<approve>approved?|одобрен\p{L}*|принят[оа]?)|(?<revise>revise|доработ\p{L}*)|(?<reject>reject(?:ed)?|отклонен\p{L}*))`,
  "gu",
);

/** The last verdict that the review states. A template's "APPROVE / REVISE / REJECT" states none. */
export function readReviewVerdict(outline: Outline) {
  return fieldsNamed(outline, "(?:final |review |overall |итоговый )?(?:verdict|вердикт)")
    .flatMap(({ value }) =>
      fold(value)
        .split("→")
        .filter((step) => step.slice(0, 20).match(VERDICT)),
    )
    .flatMap((step): ReviewVerdict[] => {
      const [only, other] = (step.split(/[(—.,]/)[0] ?? "").matchAll(VERDICT);
      return other
        ? []
        : (["approve", "revise", "reject"] as const).filter((verdict) => only?.groups?.[verdict]);
    })
    .at(-1);
}

const SUPERSESSION =
  /(?<!not |не )(?:(supersedes|replaces|заменяет|отменяет)|superseded by|replaced by|замен[её]но?(?: на)?|→|->) /iu;
const decisionsIn = (text = "") => (text.match(/\bD\d+[a-z]?/gi) ?? []).map(normaliseId);

/** "D15 supersedes D10" or "D10 → D15" under Superseded decisions, or "Supersedes D10" in a decision's own row. */
export function readSupersessions(outline: Outline, records: RecordFact[]): Supersession[] {
  const listed = fieldsNamed(outline, "superseded decisions|(?:замен[её]нн|отмен[её]нн)ые решения");
  const stated = records.flatMap(({ kind, id, text, detail, status, line }) =>
    kind === "decision"
      ? { value: [text, detail, status].join(". ").replace(/→|->/g, ""), line, own: id }
      : [],
  );
  return [...listed.map((field) => ({ ...field, own: undefined })), ...stated].flatMap(
    ({ value, line, own }) =>
      value.split(/[.;] |, (?=D\d+ \D)/).flatMap((sentence) => {
        const [before, isActive, after = ""] = sentence.split(SUPERSESSION);
        const subject = decisionsIn(before).at(-1) ?? own;
        const objects = decisionsIn(
          /^(?:(?:RES|iter\w*) ?\d+(?:'s)? |D\d+\w?|,? and |,? и |, )+/i.exec(after)?.[0],
        );
        return subject
          ? objects.map((object) =>
              isActive ? { id: object, by: subject, line } : { id: subject, by: object, line },
            )
          : [];
      }),
  );
}
