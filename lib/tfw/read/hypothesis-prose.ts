import { isUnsettled } from "../current-status";
import { afterId, idsListed, type IdReader } from "../ids";
import { isPlaceholder } from "../markdown/inline";
import type { Outline } from "../markdown/outline";
import type { HypothesisFact, VerdictFact } from "../types";
import { fieldPattern, isField, isNamed, linesOf, valuesIn, type Entry } from "./entries";
import { fieldsNamed } from "./fields";
import { isRecap } from "./hypothesis-tables";
import { explanationIn, isVerdict, opensWithStatus, statusOf, verdictOf } from "./status";

const STATUS_FIELD = fieldPattern(
  "(?:(?:res|research|final|new|current|итоговый|новый|текущий) )?(?:status|verdict|result|outcome|conclusion|статус|вердикт|результат|итог|вывод)(?: res)?|res",
);
const STATEMENT_FIELD = fieldPattern("hypothesis|statement|claim|гипотеза|формулировка|утверждение");
const EVIDENCE_FIELD = fieldPattern(String.raw`evidence|rationale|доказательств\p{L}*|обоснование`);

/** What sets a verdict off from its statement: a dash, a full stop, a field's name, an emoji or closing brackets. */
const BREAK =
  /^| (?:[-–—→|·]|[-=]>) (?![^()]{0,80}\))|(?:\.|(?<=\)):) | (?=(?:status|verdict|статус|вердикт):|[✅❌🟢🔴🟡⚠⏸🔄]|\([^()]*\)\.?$)/giu;
const MAX_BREAKS = 30;
const unwrap = (text: string) => text.replace(/^\(([^()]*)\)\.?$/, "$1");

/** "statement — confirmed: evidence", taken apart. The wording runs to the end of the line, so that nothing in it is missed. */
function splitLine(text: string): { statement: string; label?: string } {
  for (const { index, 0: gap } of [...text.slice(0, 2000).matchAll(BREAK)].slice(0, MAX_BREAKS)) {
    const rest = unwrap(text.slice(index + gap.length));
    const label = STATUS_FIELD.exec(rest)?.[1] ?? (isVerdict(rest) ? rest : undefined);
    if (label) return { statement: unwrap(text.slice(0, index)), label };
  }
  return { statement: text };
}

/** Of an entry's fields, the first that judges. It is a guess if another disagrees, or if the entry stands elsewhere. */
function verdictIn(fields: string[], evidence: string | undefined, { passage: { section } }: Entry) {
  const judged = fields.filter((label) => opensWithStatus(label) && !isUnsettled(statusOf(label)));
  const label = judged[0] ?? fields.find(opensWithStatus) ?? fields[0];
  const isPlain =
    new Set(judged.map(statusOf)).size < 2 && section.topic === "hypotheses" && !isRecap(section);
  return label ? verdictOf(label, evidence ?? explanationIn(label), isPlain) : null;
}

/** The hypotheses of a heading, an item or a paragraph that is named by their id. A sentence gives none. */
export function fromEntry(entry: Entry): HypothesisFact[] {
  const { passage, ids, rest } = entry;
  if (!isNamed(passage, entry) && !/^ [(\p{So}]/u.test(rest)) return [];
  const own = splitLine(afterId(rest));
  const lines = linesOf(entry);
  const opening = lines.slice(0, 1).find((text) => !own.label && !isField(text) && !isVerdict(text));
  const statement = valuesIn(lines, STATEMENT_FIELD)[0] ?? (own.statement || (opening ?? ""));
  const fields = [...(own.label ? [own.label] : []), ...valuesIn(lines, STATUS_FIELD)];
  const [evidence] = valuesIn(lines, EVIDENCE_FIELD);
  const below = lines.slice(0, 1).map(afterId).find(isVerdict);
  const verdict = verdictIn(fields, evidence, entry) ?? (below ? verdictOf(below, evidence, false) : null);
  return isPlaceholder(statement) ? [] : ids.map((id) => ({ id, statement, verdict, line: passage.line }));
}

const TESTED =
  "hypotheses tested|tested hypotheses|(?:проверенные|проверены|протестированные) гипотезы|гипотезы (?:проверен|протестирован)\\p{L}*|проверено гипотез";
const DEFERRED =
  "(?:hypotheses deferred|deferred hypotheses)(?: (?:to|for|until) [^:]{1,30})?|(?:отложенные|отложены) гипотезы|гипотезы отложен\\p{L}*|отложено гипотез";

/** The closing lines "Hypotheses tested: H1 (confirmed)" and "Hypotheses deferred: H2 (too costly)". */
export function fromSummary(outline: Outline, read: IdReader): HypothesisFact[] {
  const listedAs = (name: string, verdictFor: (remark: string, list: string) => VerdictFact | null) =>
    fieldsNamed(outline, name).flatMap(({ value, line }) =>
      idsListed(value, read).flatMap(({ ids, rest }) => {
        const verdict = verdictFor(rest, value);
        return verdict ? ids.map((id) => ({ id, statement: "", verdict, line })) : [];
      }),
    );
  // Commas part the entries, so "H1 confirmed, but only for reads" has lost a part of its wording.
  const isWhole = (list: string) => !/[,;] (?!and |и )\p{Ll}/u.test(list.replace(/\([^()]*\)/g, ""));
  return [
    ...listedAs(TESTED, (remark, list) =>
      opensWithStatus(remark) ? verdictOf(remark, "", isWhole(list)) : null,
    ),
    ...listedAs(DEFERRED, (remark) => verdictOf("deferred", remark)),
  ];
}
