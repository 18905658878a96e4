import { isUnsettled } from "../current-status";
import { afterId, idFirst, idsListed, type IdReader } from "../ids";
import { isPlaceholder } from "../markdown/inline";
import type { Outline, PassageBlock } from "../markdown/outline";
import type { HypothesisFact } from "../types";
import { entriesOf, isNamed, type Entry } from "./entries";
import { fieldsNamed } from "./fields";
import { isRecap } from "./hypothesis-tables";
import { explanationIn, isVerdict, opensWithStatus, statusOf, verdictOf } from "./status";

const STATUS =
  "(?:(?:res|research|final|итоговый) )?(?:status|verdict|result|outcome|статус|вердикт|результат|итог)(?: res)?";
/** What sets a verdict off from its statement: a dash, a full stop, a field's name, an emoji or closing brackets. */
const BREAK =
  /(?:^|[.;]? )(?:status|verdict|статус|вердикт): |^| [-–—→|·] (?![^()]{0,80}\))|(?:\.|(?<=\)):) | (?=[✅❌🟢🔴🟡⚠⏸🔄]|\([^()]*\)\.?$)/giu;
const MAX_BREAKS = 30;
const unwrap = (text: string) => text.replace(/^\(([^()]*)\)\.?$/, "$1");

/** "statement — confirmed: evidence", taken apart. The wording runs to the end of the line, so that nothing in it is missed. */
function splitLine(text: string): { statement: string; label?: string } {
  for (const { index, 0: gap } of [...text.slice(0, 2000).matchAll(BREAK)].slice(0, MAX_BREAKS)) {
    const label = unwrap(text.slice(index + gap.length));
    if (gap.length > 5 || isVerdict(label)) return { statement: unwrap(text.slice(0, index)), label };
  }
  return { statement: text };
}

/** An entry's verdict is on its own line or in a field below. It is a guess if another field disagrees, or if none names it. */
function fromEntry({ passage, ids, rest, below }: Entry): HypothesisFact[] {
  const field = (name: string) => fieldsNamed({ blocks: below }, name).map(({ value }) => value);
  const own = splitLine(afterId(rest));
  const next = below[0]?.type === "table" ? "" : afterId(below[0]?.text ?? "");
  const [stated] = field("hypothesis|statement|claim|гипотеза|формулировка|утверждение");
  const statement =
    stated ?? (own.statement || (own.label || isVerdict(next) || next.includes(": ") ? "" : next));
  const labels = [...(own.label ? [own.label] : []), ...field(STATUS)];
  const judged = labels.filter((label) => !isUnsettled(statusOf(label)));
  const label = judged[0] ?? labels[0] ?? (isVerdict(next) ? next : undefined);
  const isPlain =
    labels.length > 0 &&
    new Set(judged.map(statusOf)).size < 2 &&
    !passage.struck &&
    !isRecap(passage.section);
  const [evidence = explanationIn(label ?? "")] = field("evidence|rationale|доказательства|обоснование");
  const verdict = label ? verdictOf(label, evidence, isPlain) : null;
  return isPlaceholder(statement) ? [] : ids.map((id) => ({ id, statement, verdict, line: passage.line }));
}

const LIST_HEADING = /^\P{L}*(?:(?!new|нов)\p{L}+ )?(?:hypotheses|гипотез[ыа])(?:$|:| \(| to | для )/iu;

/** Hypotheses written without a table: their section's entries with an id, or else its numbered list. A sentence gives none. */
export function fromSection(outline: Outline, read: IdReader, hasTable: boolean) {
  const idsOf = ({ type, text, section }: PassageBlock) =>
    section.topic === "hypotheses" ? read(type === "heading" ? idFirst(text) : text) : undefined;
  const named = entriesOf(outline, idsOf);
  if (named.length > 0 || hasTable)
    return named
      .filter((entry) => isNamed(entry.passage, entry) || /^ [(\p{So}]/u.test(entry.rest))
      .flatMap(fromEntry);
  const numbered = entriesOf(outline, ({ ordinal, level, text, section }) =>
    ordinal && level === 1 && LIST_HEADING.test(section.heading?.text ?? "")
      ? { ids: [], rest: text }
      : undefined,
  );
  let number = 0;
  return numbered.flatMap((entry) => {
    number = Math.max(number + 1, entry.passage.ordinal ?? 0);
    return fromEntry({ ...entry, ids: [`H${number}`] });
  });
}

const TESTED = "hypotheses tested|tested hypotheses|проверен\\p{L}+ гипотезы?|гипотезы проверен\\p{L}*";
const DEFERRED =
  "(?:hypotheses deferred|deferred hypotheses)(?: (?:to|for|until) [^:]{1,30})?|отложен\\p{L}+ гипотезы?|гипотезы отложен\\p{L}*";

/** The closing lines "Hypotheses tested: H1 (confirmed)" and "Hypotheses deferred: H2 (too costly)". */
export const fromSummary = (outline: Outline, read: IdReader): HypothesisFact[] =>
  [TESTED, DEFERRED].flatMap((name) =>
    fieldsNamed(outline, name).flatMap(({ value, line }) => {
      // Commas part the entries, so "H1 confirmed, but only for reads" has lost a part of its wording.
      const isWhole = !/[,;] (?!and |и )\p{Ll}/u.test(value.replace(/\([^()]*\)/g, ""));
      return idsListed(value, read).flatMap(({ ids, rest }) => {
        const verdict = name === DEFERRED ? verdictOf("deferred", rest) : verdictOf(rest, "", isWhole);
        return name === DEFERRED || opensWithStatus(rest)
          ? ids.map((id) => ({ id, statement: "", verdict, line }))
          : [];
      });
    }),
  );
