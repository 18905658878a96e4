import { afterId, idsListed, type IdReader } from "../ids";
import { isNothing, isPlaceholder } from "../markdown/inline";
import type { Outline, PassageBlock, Section } from "../markdown/outline";
import type { HypothesisFact, VerdictFact } from "../types";
import {
  entriesOf,
  fieldPattern,
  isField,
  isNamed,
  linesOf,
  numberedEntries,
  valuesIn,
  type Entry,
  type Wanted,
} from "./entries";
import { fieldsNamed } from "./fields";
import { isRecap } from "./hypothesis-tables";
import { explanationIn, isVerdict, opensWithStatus, readStatus, statusOf, verdictOf } from "./status";

const STATUS_FIELD = fieldPattern(
  "(?:(?:res|research|final|new|current|итоговый|новый|текущий) )?(?:status|verdict|result|outcome|conclusion|статус|вердикт|результат|итог|вывод)(?: res)?|res",
);
const FINAL_FIELD = fieldPattern(
  "(?:(?:final|итоговый) )?(?:verdict|вердикт)|res|(?:res|final|new|итоговый|новый) (?:status|статус)",
);
const STATEMENT_FIELD = fieldPattern("hypothesis|statement|claim|гипотеза|формулировка|утверждение");
const EVIDENCE_FIELD = fieldPattern(String.raw`evidence|rationale|доказательств\p{L}*|обоснование`);

/** Where a statement may end and its verdict begin: at punctuation, a field's name, an emoji or closing brackets. */
const BREAK =
  / (?:[-–—→|·]|[-=]>) (?![^()]{0,80}\))|[.:;,] | (?=(?:status|verdict|статус|вердикт):|[✅❌🟢🔴🟡⚠⏸🔄]|[([][^()[\]]*[)\]]\.?$)/giu;
const MAX_BREAKS = 30;

const unwrap = (text: string) => text.replace(/^[([]([^()]*)[)\]]\.?$/, "$1");

/** A guess for all that stands under a heading such as "Refuted" or "Confirmed hypotheses". */
export function verdictOfGroup({ heading }: Section, evidence = ""): VerdictFact | null {
  const label = heading?.text.replace(/ ?(?:hypothes[ei]s|гипотезы)|:$/gi, "").trim() ?? "";
  const isName = /^\P{L}*(?:new|testing|revised|proposed|нов|[HН]\d)/iu.test(label);
  return !isName && /\p{L}/u.test(label) && isVerdict(label) ? verdictOf(label, evidence, false) : null;
}

interface LineParts {
  statement: string;
  label?: string;
  /** Whether the wording is set off so clearly that it counts as a field. */
  isSetOff?: boolean;
}

/** "statement — confirmed: evidence", taken apart. The wording runs to the end of the line, so that nothing in it is missed. */
function splitLine(text: string): LineParts {
  const [, bracketed = "", after = ""] = /^[([]([^()[\]]+)[)\]]:? (.+)/.exec(text) ?? [];
  if (isVerdict(bracketed) && !isVerdict(after)) return { statement: after, label: bracketed };
  for (const { index, 0: gap } of [{ index: 0, 0: "" }, ...text.slice(0, 2000).matchAll(BREAK)].slice(
    0,
    MAX_BREAKS,
  )) {
    const [statement, rest] = [text.slice(0, index), unwrap(text.slice(index + gap.length))];
    const named = STATUS_FIELD.exec(rest)?.[1];
    // A statement has commas and colons of its own, so after one only a plain wording is taken for the verdict.
    const isWithin = /^[:;,]/.test(gap) && !statement.endsWith(")");
    const fits = isWithin
      ? readStatus(rest).sure && !rest.includes(" by ")
      : isVerdict(rest) || (/^\p{So}/u.test(rest) && opensWithStatus(rest));
    if (named ?? fits)
      return { statement: unwrap(statement), label: named ?? rest, isSetOff: Boolean(named) || !isWithin };
  }
  return { statement: text };
}

/** A field under the entry or at the end of its own line may be sure. A verdict anywhere else in it is a guess. */
function verdictOfEntry({ passage: { section, text } }: Entry, own: LineParts, lines: string[]) {
  const fields = [...(own.label ? [own.label] : []), ...valuesIn(lines, STATUS_FIELD)];
  const worded = fields.filter(opensWithStatus);
  const judged = worded.filter((label) => statusOf(label) !== "open");
  // Later fields tell of single runs and follow-ups, unless they say that they are the verdict.
  const final = valuesIn(lines, FINAL_FIELD).at(-1);
  const stated = final ?? judged[0] ?? worded[0] ?? fields[0];
  const mark = /^\P{L}*/u.exec(text)?.[0] ?? "";
  const label = stated ?? [mark, ...lines.slice(0, 2)].map((line) => afterId(line).trim()).find(isVerdict);
  const evidence = valuesIn(lines, EVIDENCE_FIELD)[0] ?? explanationIn(label ?? "");
  if (!label) return verdictOfGroup(section, evidence);
  const isUndisputed = final !== undefined || new Set(judged.map(statusOf)).size < 2;
  const inField = stated !== undefined && (stated !== own.label || own.isSetOff === true);
  return verdictOf(
    label,
    evidence,
    inField && isUndisputed && section.topic === "hypotheses" && !isRecap(section),
  );
}

function fromEntry(entry: Entry): HypothesisFact[] {
  const { passage, ids, rest } = entry;
  const { line } = passage;
  if (!isNamed(passage, entry) && !/^ [(\p{So}]/u.test(rest)) {
    // A sentence: "H1 is refuted by the logs".
    const verdict = verdictOf(rest.trim(), "", false);
    return opensWithStatus(rest.trim()) ? ids.map((id) => ({ id, statement: "", verdict, line })) : [];
  }
  const own = splitLine(afterId(rest));
  const lines = linesOf(entry);
  const opening = own.label
    ? undefined
    : lines.slice(0, 1).find((text) => !isField(text) && !isVerdict(text));
  const statement = valuesIn(lines, STATEMENT_FIELD)[0] ?? (own.statement || (opening ?? ""));
  const verdict = verdictOfEntry(entry, own, lines);
  return isPlaceholder(statement) ? [] : ids.map((id) => ({ id, statement, verdict, line }));
}

/** The hypotheses of the headings, items and paragraphs that open with an id. */
export const fromPassages = (outline: Outline, read: IdReader, wanted: Wanted) =>
  entriesOf(outline, read, wanted).flatMap(fromEntry);

/** A list numbered 1, 2, 3 right under the heading Hypotheses stands for H1, H2, H3. */
export function fromNumberedList(outline: Outline): HypothesisFact[] {
  const opens = ({ section, line }: PassageBlock) =>
    /^\P{L}*(?:(?!new|нов)\p{L}+ )?(?:hypotheses|гипотез[ыа])(?:$|:| \(| to | для )/iu.test(
      section.heading?.text ?? "",
    ) && !outline.tables.some((table) => table.section === section && table.line < line);
  return numberedEntries(outline, "H", opens)
    .flatMap(fromEntry)
    .filter(({ statement }) => !isNothing(statement));
}

const TESTED =
  "hypotheses tested|tested hypotheses|(?:проверенные|проверены|протестированные) гипотезы|гипотезы (?:проверен|протестирован)\\p{L}*|проверено гипотез";
const DEFERRED =
  "(?:hypotheses deferred|deferred hypotheses)(?: (?:to|for|until) [^:]{1,30})?|(?:отложенные|отложены) гипотезы|гипотезы отложен\\p{L}*|отложено гипотез";

/** The closing lines "Hypotheses tested: H1 (confirmed)" and "Hypotheses deferred: H2 (too costly)". */
export function fromSummary(outline: Outline, read: IdReader): HypothesisFact[] {
  // A recap has the short labels too, so they count only in the closing section.
  const blocks = outline.blocks.filter(({ section }) =>
    /iteration status|статус итерации/i.test(section.heading?.text ?? ""),
  );
  const listedAs = (
    name: string,
    short: string,
    verdictFor: (remark: string, isWhole: boolean) => VerdictFact | null,
  ) =>
    [...fieldsNamed(outline, name), ...fieldsNamed({ ...outline, blocks }, short)].flatMap(
      ({ value, line }) => {
        // Commas part the entries, so "H1 confirmed, but only for reads" has lost a part of its wording.
        const isWhole = !/[,;] (?!and |и )\p{Ll}/u.test(value.replace(/\([^()]*\)/g, ""));
        return idsListed(value, read).flatMap(({ ids, rest }) => {
          const verdict = verdictFor(rest, isWhole);
          return verdict ? ids.map((id) => ({ id, statement: "", verdict, line })) : [];
        });
      },
    );
  return [
    ...listedAs(TESTED, "tested|проверен[ыо]", (remark, isWhole) => {
      const label = opensWithStatus(remark) ? remark : splitLine(remark).label;
      return label ? verdictOf(label, "", isWhole) : null;
    }),
    ...listedAs(DEFERRED, "deferred|отложен[ыо]", (remark) => verdictOf("deferred", remark)),
  ];
}
