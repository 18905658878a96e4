import { isUnsettled } from "../current-status";
import { hypothesisReader, idFirst, leadingIds, type IdReader } from "../ids";
import type { Outline, Section, TableBlock } from "../markdown/outline";
import type { Row } from "../markdown/tables";
import {
  columnsNamed,
  columnsOf,
  findColumn,
  ID_HEADER,
  idColumn,
  mostly,
  nameOf,
  textAt,
  valueAt,
} from "./columns";
import { isVerdict, opensWithStatus, statusOf } from "./status";

export type HypothesisFile = "hl" | "res";

export interface HypothesisTable {
  table: TableBlock;
  id: number;
  /** The statement's column. It is the id's column where one cell holds both. */
  statement: number | undefined;
  status: number | undefined;
  /** In a RES: what the HL or the iteration before said. */
  earlier: number | undefined;
  evidence: number | undefined;
  /** Whether the status column is clearly named and is this document's own, so that a plain word in it is sure. */
  isPlain: boolean;
  read: IdReader;
  /** How clearly this is the document's table of verdicts, and not a table that only mentions them. */
  weight: number;
}

const SUBJECT =
  /^\P{L}*(?:(?:hl|new|original|новая|исходная) )?(?:hypothes[ei]s|hyp\.?|гипотез[аы])(?: ?(?:[(/].*|id|#|text|statement|summary|tested|из hl.*|from hl.*))?$/iu;
/** With ids such as H1, one of these columns is enough to tell a table of hypotheses under any heading. */
const TELLING =
  /^(?:statement|claim|assumption|verdict|(?:hl|res) ?\d* status|формулировка|утверждение|предположение|вердикт)/i;
const STATEMENT =
  /hypothes|statement|claim|assumption|description|text|гипотез|формулировк|утверждени|описание/i;
const STATUS =
  /status|verdict|results?\b|outcome|state\b|conclusion|assessment|disposition|resolution|статус|вердикт|результат|итог|вывод|состояние|оценка|^(?:(?:this|after|после) )?(?:res|iter(?:ation)?|итераци\S|hl) ?\d*$|\bres$|^(?:prior|previous|before|after|was|now|было|стало)$/i;
const EARLIER =
  /\bhl\b|prev|prior|before|\bold\b|initial|original|\bwas\b|entering|incoming|было|ранее|стар[ыо]|исходн|прежн|предыд|начальн|(?:^| )до(?: |$)/i;
const LATER =
  /\bres(?:earch|ults?)?(?![a-z])|iter|final|new|now|after|current|updated|verdict|итог|вердикт|стало|после|нов|текущ|итерац/i;
const EVIDENCE =
  /evidence|rationale|reason|basis|proof|why|finding|notes?|comment|доказат|обоснован|свидетельств|основани|подтвержд|коммент|примечан|данные/i;
const PLAN = /\bif\b|expected|how to|method|test plan|если|ожидаем|как провер/i;
/** Headers of columns that rate something other than whether the hypothesis held. */
const RATING =
  /^(?:user|owner|evidence|impact|decision|action|confidence|priority|risk|critical|block|refuted|false|влияни|решени|уверенн|приоритет|риск|критичн|опроверг)/i;

const isStatusName = (name: string) => STATUS.test(name) && !RATING.test(name);

const isEarlier = (name: string) =>
  EARLIER.test(name) && !/→|->|\bnew\b|propos|updated|recommend|нов/i.test(name);

/** Newest first: by what the names say, by the iterations that they name, and else from right to left. */
function byNewest(table: TableBlock, columns: number[]) {
  const numberOf = (column: number) => Number(/\d+/.exec(nameOf(table, column))?.[0]);
  const hasOwnVerdicts = columns.some(
    (column) =>
      !numberOf(column) &&
      !isEarlier(nameOf(table, column)) &&
      mostly(table, column, (text) => !isUnsettled(statusOf(text))),
  );
  const rank = (column: number) => {
    const name = nameOf(table, column);
    if (isEarlier(name) || (numberOf(column) === 1 && hasOwnVerdicts)) return 0;
    return /final|итогов/i.test(name) ? 3 : LATER.test(name) && !/\d/.test(name) ? 2 : 1;
  };
  return columns.toSorted((a, b) => rank(b) - rank(a) || numberOf(b) - numberOf(a) || b - a);
}

/** The newest column of verdicts. One that is named like it but holds prose counts only for want of a better. */
function statusColumns(table: TableBlock, id: number, fileKind: HypothesisFile) {
  const others = columnsOf(table).filter((column) => column !== id && !PLAN.test(nameOf(table, column)));
  const called = (test: (name: string) => boolean) => others.filter((column) => test(nameOf(table, column)));
  const holdsVerdicts = (column: number) => mostly(table, column, opensWithStatus);
  const saysStatus = (column: number) => /status|статус/i.test(nameOf(table, column));
  const plainly = called(isStatusName);
  const named = byNewest(table, plainly.length > 0 ? plainly : called((name) => STATUS.test(name)));
  const own = named.filter((column) => fileKind === "hl" || !isEarlier(nameOf(table, column)));
  const status =
    own.find((column) => (fileKind === "res" && saysStatus(column)) || holdsVerdicts(column)) ??
    own.find(saysStatus) ??
    own[0] ??
    (table.header.length === 0 ? others.findLast((column) => mostly(table, column, isVerdict)) : undefined);
  return {
    status,
    earlier: named.find((column) => column !== status && (holdsVerdicts(column) || saysStatus(column))),
  };
}

/** Whether a section repeats what an earlier iteration found, or weighs up what might be found. */
export const isRecap = ({ heading }: Section) =>
  /previous|prior|earlier|reference|from iter|\bif\b|criteria|expected|предыд|прошл|если|критери|ожида/i.test(
    heading?.text ?? "",
  );

function weightOf(table: TableBlock, status: number | undefined) {
  const { topic, heading } = table.section;
  if (topic !== "hypotheses" || isRecap(table.section)) return 0;
  if (/final|итог|финальн/i.test(heading?.text ?? "")) return 3;
  return /\bres(?![a-z])|verdict|iter|вердикт|итерац/i.test(nameOf(table, status ?? -1)) ? 2 : 1;
}

/** Whether its section or its header says that a table is about hypotheses. */
const isAnnounced = (table: TableBlock) =>
  table.section.topic === "hypotheses" ||
  (table.header.length > 0
    ? (findColumn(table, SUBJECT) ?? findColumn(table, TELLING)) !== undefined
    : !table.section.topic);

function describe(table: TableBlock, fileKind: HypothesisFile, read: IdReader): HypothesisTable | undefined {
  const named = table.section.topic === "hypotheses" ? findColumn(table, SUBJECT) : undefined;
  const mayHoldIds = [
    0,
    ...columnsNamed(table, ID_HEADER),
    ...columnsNamed(table, /hypothes|гипотез|\bhl\b/i),
  ];
  const id =
    mayHoldIds.find((column) => mostly(table, column, (text) => read(idFirst(text)))) ??
    (named === undefined ? undefined : (idColumn(table) ?? named));
  if (id === undefined) return undefined;
  const { status, earlier } = statusColumns(table, id, fileKind);
  const taken = [id, status, earlier];
  const evidence = findColumn(table, EVIDENCE, taken);
  const free = columnsOf(table).filter(
    (column) => ![...taken, evidence].includes(column) && !PLAN.test(nameOf(table, column)),
  );
  const sharesCell = mostly(table, id, (text) =>
    /\p{L}{3}/u.test(read(idFirst(text))?.rest.replace(/\(.*?\)/g, "") ?? ""),
  );
  const statement =
    findColumn(table, STATEMENT, [...taken, evidence]) ??
    (sharesCell ? id : free.find((column) => column < (status ?? Infinity)));
  return {
    table,
    id,
    statement,
    status,
    earlier,
    evidence: evidence ?? free.find((column) => column > (status ?? Infinity) && column !== statement),
    isPlain: status !== undefined && isStatusName(nameOf(table, status)) && !isRecap(table.section),
    read,
    weight: weightOf(table, status),
  };
}

export function idReaderOf({ passages, tables }: Outline) {
  const firstCells = tables.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells[0] ?? []));
  return hypothesisReader([...passages, ...firstCells].map(({ text }) => text));
}

/** A table that is not announced needs bare ids and a named column with a verdict. In an audit, H1 is a severe issue. */
const speaksForItself = ({ table, id, status, isPlain, read }: HypothesisTable) =>
  isPlain &&
  table.rows.some((row) => !isUnsettled(statusOf(textAt(row, status)))) &&
  findColumn(table, /^(?:issue|severity|vulnerab|проблем|уязвим)/i) === undefined &&
  table.rows.every((row) => read(textAt(row, id))?.rest === "" && !/^H[1-9]\d\d/.test(textAt(row, id)));

/** A RES that announces none may still have one, under a heading such as Results. */
export function hypothesisTables(outline: Outline, fileKind: HypothesisFile, read = idReaderOf(outline)) {
  const all = outline.tables.flatMap((table) => describe(table, fileKind, read) ?? []);
  const announced = all.filter(({ table }) => isAnnounced(table));
  return announced.length > 0 || fileKind === "hl" ? announced : all.filter(speaksForItself);
}

/** The hypotheses that a row is about. In a table numbered 1, 2, 3 they are H1, H2, H3. */
export function idsOfRow({ id, read }: HypothesisTable, row: Row) {
  const text = valueAt(row, id) ?? "";
  if (/^H?[A-Z]$/.test(text)) return { ids: [text], rest: "" };
  const found = read(/^\d{1,3}\.?$/.test(text) ? `H${text}` : idFirst(text));
  return found ?? (/^\p{Lu}{1,3}-?H?\d+\p{L}?$/u.test(text) ? leadingIds(text) : undefined);
}
