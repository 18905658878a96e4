import { afterId, idsListed, leadingIds, type IdReader } from "../ids";
import type { Outline, PassageBlock, TableBlock } from "../markdown/outline";
import type { ConfigurationFact } from "../types";
import type { Warn } from "../yaml";
import { columnsOf, findColumn, idColumn, mostly, nameOf, surplusOf, textAt, valueAt } from "./columns";
import { DIMENSION } from "./dimensions";
import { bySentence, entriesOf, fieldPattern, isNamed, linesOf, valuesIn, type Entry } from "./entries";
import { pairLayout, REASON } from "./pairs";

const CONFIGURATION = /^(?:config|cfg|combination|конфиг|комбинаци)/i;
const NOTES =
  /^(?:notes?|comments?|remarks?|description|summary|name|примечани|заметк|коммент|описание|название)/i;
const OUTCOME =
  /^(?:viable|verdict|status|outcome|result|disposition|decision|passes|keep|проходит|выжи\p{L}*|решение|surviv\w*|вердикт|статус|итог|результат|жизнеспособ\p{L}*)\??$/iu;

type Outcome = ConfigurationFact["outcome"];

const FELL =
  /(?<!not |не )(?:eliminat(?:ed|ion)|reject(?:ed)?\b|killed|dropped|discarded|ruled out|fails?\b|failed|отсе[яи]|исключен|выбы|отклон[её]н|отброш|отвергн|отпа[дл])|not (?:surviv|viable)|не выжи|[❌✗]|^(?:no|нет)(?!\p{L})/iu;
const STANDS = /surviv|выжи|[✅✓]|^(?:yes|да|viable|pass(?:es|ed)?|kept|keep|retain(?:ed)?)(?!\p{L})/iu;

/** The outcome that a text names first: "survives, as C2 was eliminated" survives. */
function outcomeIn(text: string): Outcome | undefined {
  const [fell, stands] = [text.search(FELL), text.search(STANDS)];
  if (fell < 0) return stands < 0 ? undefined : "survived";
  // A word outranks the emoji before it.
  return stands < 0 || fell <= stands + 3 ? "eliminated" : "survived";
}

/** In a name or a note, only an opening "eliminated" is a verdict. */
const opensWithFall = (text: string) =>
  /^\P{L}*(?:[❌✗]|eliminated|rejected|исключен|отсеян|отброшен|отклон[её]н)/iu.test(text);

const OUTCOME_OF_TOPIC: Record<string, Outcome> = {
  survivors: "survived",
  unexpected: "survived",
  eliminated: "eliminated",
};

const isAboutConfigurations = (topic = "") =>
  topic in OUTCOME_OF_TOPIC || topic === "space" || topic === "consistency";

/** Where other things have ids too, a configuration's is like C1. */
const readId: IdReader = (text) => {
  const [, letter, rest = ""] =
    /^(?:[Cc]onfig\w*|[Oo]ption|[Вв]ариант) (\p{Lu})(?![\p{L}\d-])(.*)/u.exec(text) ?? [];
  if (letter) return { ids: [letter], rest };
  const found = leadingIds(text.replace(/^(?:config|конфиг)\p{L}* [CС]?(?=\d)/iu, "C"));
  return /^[CК]\d/.test(found?.ids[0] ?? "") ? found : undefined;
};

export function configurationIds(text: string) {
  const [, letter, rest = ""] =
    /^(?:(?:config|option|вариант)\p{L}* )?(\p{Lu}|\d{1,3})($|[:.]? .*)/iu.exec(text) ?? [];
  return (
    readId(text) ??
    leadingIds(text) ??
    (letter && /^(?:$|[:.]| [-—(])/.test(rest)
      ? { ids: [/\d/.test(letter) ? `C${letter}` : letter], rest }
      : undefined)
  );
}

/** A table of pairs may say which configurations each pair eliminates. */
function fromPairs(table: TableBlock): ConfigurationFact[] {
  const column = findColumn(
    table,
    /^(?:eliminate[sd]|kills|rules out|configs? eliminated|исключает|отсеивает)$/i,
  );
  return table.rows.flatMap((row) =>
    idsListed(textAt(row, column), readId)
      .flatMap(({ ids }) => ids)
      .map((id) => ({
        id,
        choices: [],
        outcome: "eliminated",
        reason: valueAt(row, pairLayout(table)?.reason),
        notes: null,
        line: row.line,
      })),
  );
}

function fromTable(table: TableBlock, judges: boolean, warn: Warn): ConfigurationFact[] {
  if (pairLayout(table)) return fromPairs(table);
  const { topic = "" } = table.section;
  const named = findColumn(table, CONFIGURATION);
  const inSection = isAboutConfigurations(topic);
  if (!inSection && (named === undefined || !mostly(table, named, (text) => /^[CСК]\d/.test(text))))
    return [];
  const numbered = [named, idColumn(table), 0].find(
    (column) => column !== undefined && mostly(table, column, configurationIds),
  );
  // Without ids, they go by their names.
  const id = numbered ?? findColumn(table, /^(?:config|configuration|конфигурация)$/i);
  if (id === undefined || DIMENSION.test(nameOf(table, id))) return [];
  // A consistency check also holds tables of attacks and risks, with ids of their own.
  if (
    topic === "consistency" &&
    (named === undefined || numbered === undefined) &&
    !mostly(table, id, readId)
  )
    return [];
  const [reason, notes, verdict] = [REASON, NOTES, OUTCOME].map((name) => findColumn(table, name, [id]));
  const rest = columnsOf(table).filter((column) => ![id, named, reason, notes, verdict].includes(column));
  const stated = OUTCOME_OF_TOPIC[topic];
  if (!inSection && verdict === undefined && !rest.some((column) => /^D\d/.test(nameOf(table, column))))
    return [];
  const why = reason ?? (stated === "eliminated" ? (notes ?? rest.pop()) : notes);
  return table.rows.flatMap((row) => {
    const written = valueAt(row, id);
    if (!written) return [];
    const found = numbered === undefined ? { ids: [written], rest: "" } : configurationIds(written);
    if (!found) {
      warn(row.line, "This row has no configuration id, such as C1, so it is left out.");
      return [];
    }
    surplusOf(table, row, warn);
    const own =
      row.cells[id]?.inline.withdrawn || [found.rest, textAt(row, notes)].some(opensWithFall)
        ? "eliminated"
        : outcomeIn(textAt(row, verdict) || found.rest.replace(/\(.*\)/, ""));
    const outcome = stated === "eliminated" ? stated : ((judges ? own : undefined) ?? stated ?? "open");
    const choices = rest.map((column) => ({ dimension: nameOf(table, column), value: textAt(row, column) }));
    return found.ids.map((each) => ({
      id: each,
      choices: choices.filter(
        ({ dimension, value }) => dimension && value && (inSection || /^D\d/.test(dimension)),
      ),
      outcome,
      reason: outcome === "eliminated" ? (valueAt(row, why) ?? valueAt(row, verdict)) : null,
      notes: outcome === "eliminated" ? null : valueAt(row, notes ?? reason),
      line: row.line,
    }));
  });
}

/** One entry for each configuration: the first description of its choices, and the last word on its fate. */
export function mergeConfigurations<Fact extends ConfigurationFact>(facts: Fact[]): Fact[] {
  const merged = new Map<string, Fact>();
  for (const fact of facts) {
    const known = merged.get(fact.id) ?? fact;
    const judged = fact.outcome === "open" || fact.outcome === known.outcome ? known : fact;
    merged.set(fact.id, {
      ...judged,
      choices: known.choices.length > 0 ? known.choices : fact.choices,
      reason: judged.reason ?? (judged.outcome === "eliminated" ? fact.reason : null),
      notes: judged.notes ?? fact.notes ?? known.notes,
    });
  }
  return [...merged.values()];
}

const LABEL = "(?:surviv|eliminat|выжи|отсеян|исключ|отброшен|выбы|отпа)[^:]{0,30}";
const LABELLED = new RegExp(`^(${LABEL}): (.+)`, "i");
const NEARLY = /^ (?:would|could|might|almost|nearly|мог|почти|\p{L}+ бы )/u;

function fromPassage({ type, text, line, section }: PassageBlock): ConfigurationFact[] {
  const [, label, listed = ""] = LABELLED.exec(text) ?? [];
  const inList = type === "item" || section.flat ? OUTCOME_OF_TOPIC[section.topic ?? ""] : undefined;
  const stated = label ? (/^(?:surviv|выжи)/i.test(label) ? "survived" : "eliminated") : inList;
  if (!stated) return [];
  const entries = label ? idsListed(listed, leadingIds) : [readId(text) ?? leadingIds(text) ?? []].flat();
  return entries.flatMap(({ ids, rest }) => {
    if (NEARLY.test(rest)) return [];
    const remark = afterId(rest) || null;
    const outcome = remark?.split(". ").some(opensWithFall) ? "eliminated" : stated;
    const [reason, notes] = outcome === "eliminated" ? [remark, null] : [null, remark];
    return ids.map((id) => ({ id, choices: [], outcome, reason, notes, line }));
  });
}

const VERDICT_FIELD = fieldPattern("verdict|status|outcome|result|вердикт|статус|итог|результат");
const REASON_FIELD = fieldPattern("why|reason|rationale|почему|причина");
const OPENS_WITH_OUTCOME =
  /^\P{L}*(?:[✅✓❌✗]|(?:(?:is|are|was|were|both|does not|не) )*(?:surviv|eliminated|rejected|killed|ruled out|fails\b|выжи|исключ|отсе[яи]|отброш|отклон|отпа|выбы))/iu;

function fromEntry(entry: Entry, judges: boolean): ConfigurationFact[] {
  const { passage, ids, rest } = entry;
  const { topic = "" } = passage.section;
  const lines = linesOf(entry);
  const remark = afterId(rest);
  const opening = [
    /^\P{L}*/u.exec(passage.text)?.[0] ?? "",
    ...remark.split(/ [—–→-] |\. |: | (?=[✅❌(])/u),
    ...lines.slice(0, 1),
  ];
  const verdict = valuesIn(lines, VERDICT_FIELD)[0] ?? opening.find((text) => OPENS_WITH_OUTCOME.test(text));
  const own = judges && verdict ? outcomeIn(verdict) : undefined;
  const isListed = isNamed(passage, entry);
  const outcome =
    own ?? (isListed ? (OUTCOME_OF_TOPIC[topic] ?? (topic === "space" ? "open" : undefined)) : undefined);
  if (!outcome) return [];
  const choices = (topic === "space" ? [...remark.split(/[,;] /), ...lines] : []).flatMap((text) => {
    const [, dimension, value] = /^([^:=]{1,40}?) ?[:=] ?(.+)/.exec(text) ?? [];
    return dimension && value && ![REASON, NOTES, OUTCOME].some((name) => name.test(dimension))
      ? { dimension, value }
      : [];
  });
  const why =
    valuesIn(lines, REASON_FIELD)[0] ?? (passage.type === "heading" ? lines[0] : undefined) ?? remark;
  const [reason, notes] = outcome === "eliminated" ? [why || null, null] : [null, remark || null];
  return ids.map((id) => ({ id, choices, outcome, reason, notes, line: passage.line }));
}

/** `judges` is false for Extract, whose ticks say only that a configuration is worth a look. */
export function readConfigurations(whole: Outline, judges: boolean, warn: Warn) {
  const isOwn = ({ section }: PassageBlock) =>
    isAboutConfigurations(section.topic) || section.topic === "pairs";
  const outline = bySentence(
    whole,
    (passage) => isOwn(passage) || LABELLED.test(passage.text),
    String.raw`[CСК]\d|${LABEL}: `,
  );
  const found = outline.blocks.map((block) => ({
    topic: block.section.topic,
    facts: block.type === "table" ? fromTable(block, judges, warn) : fromPassage(block),
  }));
  const survives = ({ outcome }: ConfigurationFact) => outcome === "survived";
  const listed = found.flatMap(({ facts }) => facts);
  const hasList = found.some(({ topic, facts }) => topic !== "unexpected" && facts.some(survives));

  // Tables and lists have the last word, and prose fills their gaps. After them, a heading "C1" is a finding.
  const judged = new Set(listed.flatMap(({ id, outcome }) => (outcome === "open" ? [] : id)));
  const isFinding = ({ type, section }: PassageBlock) =>
    hasList && type === "heading" && section.topic !== "eliminated";
  const described = entriesOf(outline, readId, (passage) => isOwn(passage) && !isFinding(passage))
    .flatMap((entry) => fromEntry(entry, judges))
    .filter((fact) => !judged.has(fact.id) && !(hasList && survives(fact)));
  const listsSurvivors =
    hasList || (found.some(({ topic }) => topic === "survivors") && described.some(survives));
  return {
    configurations: mergeConfigurations([...listed, ...described]),
    listsSurvivors: listsSurvivors || undefined,
  };
}
