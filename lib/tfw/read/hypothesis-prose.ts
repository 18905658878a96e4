import { afterId, idsListed, type IdReader } from "../ids";
import { isNothing, isPlaceholder } from "../markdown/inline";
import type { Outline, PassageBlock, Section } from "../markdown/outline";
import type { HypothesisFact, VerdictFact } from "../types";
import {
  bySentence,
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
import { explanationIn, isVerdict, startsWithStatus, statusOf, verdictOf } from "./status";

const STATUS_FIELD = fieldPattern(
  "(?:(?:res|research|final|new|current|итоговый|новый|текущий) )?(?:status|verdict|result|outcome|conclusion|assessment|статус|вердикт|результат|итог|вывод)(?: res)?|res",
);
const FINAL_FIELD = fieldPattern(String.raw`verdict|вердикт|(?:res|final|new|итоговый|новый)(?: \p{L}+)?`);
const STATEMENT_FIELD = fieldPattern("hypothesis|statement|claim|гипотеза|формулировка|утверждение");
const EVIDENCE_FIELD = fieldPattern(String.raw`evidence|rationale|доказательств\p{L}*|обоснование`);
const VERDICT_WORD = String.raw`(?:not |не )?(?:confirmed|refuted|supported|partial|deferred|подтвер|опроверг|частично|отложена)`;

/** Where a statement may end and its verdict begin. A colon or a comma does so only before a plain verdict. */
const BREAKS = [
  String.raw` (?:[-–—→|·]|[-=]>) (?![^()]{0,80}\))`,
  "(?:[.;,]| /)? (?=(?:status|verdict|статус|вердикт):)",
  String.raw` (?=[✅❌🟢🔴🟡⚠⏸🔄]|[([][^()[\]]*[)\]]\.?$)`,
  String.raw`(?<=^[([][^()[\]]*[)\]]):? `,
  String.raw`\. `,
  String.raw`[:;] (?=${VERDICT_WORD}\p{L}*(?![\p{L},]| and ))`,
  String.raw`, (?=${VERDICT_WORD}\p{L}*\.?$)`,
];
const BREAK = new RegExp(`(${BREAKS.join("|")})`, "iu");

const MARKED = /^[✅❌🟢🔴🟡⚠⏸🔄]/u;

/** Whether a sentence states a condition, or what another iteration found. */
export const isAside = (text: string) =>
  /(?<!\p{L})(?:if|unless|если|(?:iter(?:ation)?|res|итераци\p{L}) ?\d)(?!\p{L})/iu.test(text);

const unwrap = (text: string) => text.replace(/^[([](.*)[)\]]\.?$/, "$1");

/** The verdict of all that stands under a heading such as "Refuted" or "Confirmed hypotheses". */
export function verdictOfGroup({ heading }: Section, evidence = ""): VerdictFact | null {
  const label = heading?.text.replace(/ ?(?:hypothes[ei]s|гипотезы)|:$/gi, "").trim() ?? "";
  const isName = /^\P{L}*(?:new|testing|revised|proposed|нов|[HН]\d)/iu.test(label);
  return !isName && /\p{L}/u.test(label) && isVerdict(label) ? verdictOf(label, evidence) : null;
}

/** "statement — confirmed: evidence", taken apart. */
function inLine(text: string) {
  // Parts and the breaks between them alternate.
  const pieces = text.slice(0, 2000).split(BREAK);
  const parts = pieces.filter((_, at) => at % 2 === 0);
  const at = parts.findIndex(
    (part) => STATUS_FIELD.test(part) || isVerdict(unwrap(part).split(" → ")[0] ?? "") || MARKED.test(part),
  );
  if (at < 0) return { statement: text, label: undefined, evidence: "" };
  // "open → confirmed" is one wording.
  const last = /[→>]/.test(pieces[at * 2 + 1] ?? "") && isVerdict(parts[at + 1] ?? "") ? at + 1 : at;
  return {
    statement: unwrap(pieces.slice(0, Math.max(at * 2 - 1, 0)).join("")),
    label: unwrap(
      pieces
        .slice(at * 2, last * 2 + 1)
        .join("")
        .replace(STATUS_FIELD, "$1"),
    ),
    evidence: pieces.slice(last * 2 + 2).join(""),
  };
}

/** "Refuted: H4, H5 (too slow)", or "[Refuted] H4: A cache helps". */
function fromVerdictLine({ text, line }: PassageBlock, read: IdReader): HypothesisFact[] {
  const [, label = "", listed = ""] = /^\[?([^:]{3,40}?)(?::|\]| [—–-]) (.+)/.exec(text) ?? [];
  const first = read(listed);
  if (!first || !isVerdict(label) || /^\P{L}*(?:new|нов)/iu.test(label)) return [];
  if (/^ (?:will|is|was|будет) /.test(first.rest)) return [];
  if (first.rest.startsWith(": "))
    return first.ids.map((id) => ({ id, statement: afterId(first.rest), verdict: verdictOf(label), line }));
  return idsListed(listed, read).flatMap(({ ids, rest }) =>
    ids.map((id) => ({ id, statement: "", verdict: verdictOf(label, rest), line })),
  );
}

/** The verdict under an entry: in a field, in the first lines, after an arrow or in a closing sentence. */
function labelsBelow(lines: string[], opening: number) {
  const stated = valuesIn(lines, STATUS_FIELD);
  const sentences = lines
    .filter((text) => !isAside(text))
    .flatMap((text) => /^(?:\p{L}+,? )?(?:[HН]\d+|the hypothesis|гипотеза) (.+)/iu.exec(text)?.[1] ?? []);
  const others = [...lines.slice(0, opening), ...lines.filter((text) => text.startsWith("→")), ...sentences];
  return {
    // Later fields tell of single runs and follow-ups, unless they say that they are the verdict.
    stated:
      valuesIn(lines, FINAL_FIELD).findLast(isVerdict) ??
      stated.find((text) => isVerdict(text) && statusOf(text) !== "open") ??
      stated.find(startsWithStatus),
    implied: others.find(isVerdict) ?? stated[0],
  };
}

/** The verdict may follow the statement, stand under it, precede it as an emoji or head its group. */
function fromEntry(entry: Entry): HypothesisFact[] {
  const { passage, ids, rest } = entry;
  const own = inLine(afterId(rest));
  const isSentence = !isNamed(passage, entry);
  if (isSentence && !isVerdict(rest.replace(/^ \([^()]*\)(?= \p{L})/u, "")) && !/^ [(\p{So}]/u.test(rest))
    return [];
  const lines = linesOf(entry);
  const inBold = /^\*\*\S+ [—–-] ([^*]+)\*\*/.exec(passage.markdown)?.slice(1).find(isVerdict);
  const opening = own.label
    ? undefined
    : lines.slice(0, 1).find((text) => !isField(text) && !isVerdict(text));
  const statement = valuesIn(lines, STATEMENT_FIELD)[0] ?? (inBold ? "" : own.statement || (opening ?? ""));
  const { stated, implied } = labelsBelow(lines, own.statement ? 1 : 2);
  const mark = /^\P{L}*/u.exec(passage.text)?.[0].trim() ?? "";
  const label = stated ?? own.label ?? inBold ?? (isVerdict(mark) ? mark : implied);
  const evidence = valuesIn(lines, EVIDENCE_FIELD)[0] ?? (own.evidence || explanationIn(label ?? ""));
  const verdict = label ? verdictOf(label, evidence) : verdictOfGroup(passage.section, evidence);
  return isSentence && !verdict ? [] : ids.map((id) => ({ id, statement, verdict, line: passage.line }));
}

/** The hypotheses that these headings, items and paragraphs state or judge. */
export function fromPassages(outline: Outline, read: IdReader, wanted: Wanted): HypothesisFact[] {
  const isRunOfVerdicts = (passage: PassageBlock) =>
    wanted(passage) && isVerdict(read(passage.text)?.rest ?? "");
  return [
    ...entriesOf(bySentence(outline, isRunOfVerdicts, /(?<=[.;]|\D,) (?=[HН]\d)/), read, wanted).flatMap(
      fromEntry,
    ),
    ...outline.passages.filter(wanted).flatMap((passage) => fromVerdictLine(passage, read)),
  ].sort((a, b) => a.line - b.line);
}

/** A list numbered 1, 2, 3 right under the heading Hypotheses stands for H1, H2, H3. */
export function fromNumberedList(outline: Outline): HypothesisFact[] {
  const opens = ({ section, line }: PassageBlock) =>
    /^\P{L}*(?:(?!new|нов)\p{L}+ )?(?:hypotheses|гипотез[ыа])(?:$|:| \(| to | для )/iu.test(
      section.heading?.text ?? "",
    ) && !outline.tables.some((table) => table.section === section && table.line < line);
  return numberedEntries(outline, "H", opens)
    .flatMap(fromEntry)
    .filter(({ statement }) => !isNothing(statement) && !isPlaceholder(statement));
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
  const listedAs = (name: string, short: string, verdictFor: (remark: string) => VerdictFact | null) =>
    [...fieldsNamed(outline, name), ...fieldsNamed({ ...outline, blocks }, short)].flatMap(
      ({ value, line }) =>
        idsListed(value, read).flatMap(({ ids, rest }) => {
          const verdict = verdictFor(rest);
          return verdict ? ids.map((id) => ({ id, statement: "", verdict, line })) : [];
        }),
    );
  return [
    ...listedAs(TESTED, "tested|проверен[ыо]", (remark) => {
      const label = startsWithStatus(remark) ? remark : inLine(remark).label;
      return label ? verdictOf(label) : null;
    }),
    ...listedAs(DEFERRED, "deferred|отложен[ыо]", (evidence) => ({
      status: "deferred",
      sure: true,
      cell: null,
      label: "deferred",
      evidence,
    })),
  ];
}
