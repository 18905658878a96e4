import { idsListed } from "../ids";
import type { TableBlock } from "../markdown/outline";
import type { Row } from "../markdown/tables";
import type { Warn } from "../yaml";
import { columnsOf, findColumn, idColumn, mostly, nameOf, surplusOf, textAt, valueAt } from "./columns";
import {
  configurationIds,
  isAboutConfigurations,
  mention,
  NOTES,
  OUTCOME,
  OUTCOME_OF_TOPIC,
  outcomeOfGroup,
  readId,
  widensIds,
  type Mention,
} from "./configuration-words";
import { DIMENSION } from "./dimensions";
import { opposite, outcomesIn, readOutcome, settledOutcome, withRemark, type Judgement } from "./outcome";
import { pairLayout, REASON } from "./pairs";

const CONFIGURATION = /^(?:config|cfg|combination|конфиг|комбинаци)/i;
const TRIAL = /^(?:attack|test|check|scenario|risk|атак|тест|проверк|сценари|риск)/i;

/** A table of pairs may say which configurations each pair eliminates. */
function fromPairs(table: TableBlock, reason: number | undefined): Mention[] {
  const column = findColumn(table, /^(?:eliminate[sd]|kills|rules out|исключает|отсеивает)$/i);
  return table.rows.flatMap((row) =>
    idsListed(textAt(row, column), readId).flatMap(({ ids, rest }) =>
      ids.map((id) => mention(id, row.line, { outcome: "eliminated", sure: !rest }, valueAt(row, reason))),
    ),
  );
}

/** Which columns hold what, if this is a table of configurations. */
function layoutOf(table: TableBlock) {
  const { topic = "" } = table.section;
  const inSection = isAboutConfigurations(topic);
  const named = findColumn(table, CONFIGURATION);
  const id = [named, idColumn(table), 0].find(
    (column) => column !== undefined && mostly(table, column, configurationIds),
  );
  if (id === undefined || DIMENSION.test(nameOf(table, id))) return undefined;
  const [reason, notes, verdict] = [REASON, NOTES, OUTCOME].map((name) => findColumn(table, name, [id]));
  const rest = columnsOf(table).filter((column) => ![id, named, reason, notes, verdict].includes(column));
  const why = reason ?? (topic === "eliminated" ? (notes ?? rest.pop()) : notes);
  const choices = rest.filter((column) => inSection || /^D\d/.test(nameOf(table, column)));

  // A table under a vague heading needs stronger signs, since attacks, risks and settings are numbered too.
  const hasUsualIds = mostly(table, id, readId);
  const fits = inSection
    ? topic === "space" ||
      topic in OUTCOME_OF_TOPIC ||
      (hasUsualIds && (named !== undefined || findColumn(table, TRIAL) === undefined)) ||
      (topic === "consistency" && named !== undefined)
    : id === named && hasUsualIds && (verdict !== undefined || choices.length > 0);
  return fits ? { id, why, remark: notes ?? reason, verdict, choices } : undefined;
}

/** A tick, a yes or a no answers the column's name, so under "Eliminated?" it means the opposite of the usual. */
function outcomeInColumn(name: string, wording: string): Judgement {
  const own = readOutcome(wording);
  const [, yes, no] =
    /^(?:([✅🟢✔✓]\ufe0f?$|x$|yes\b|да(?!\p{L}))|([❌🔴✗✘]$|no\b|нет))/iu.exec(wording) ?? [];
  const [asked] = outcomesIn(name);
  if (!(yes ?? no) || (own.sure && asked !== "eliminated")) return own;
  return { outcome: yes ? (asked ?? "survived") : opposite(asked ?? "survived"), sure: false };
}

/** What any cell says plainly of the outcome, or in answer to a column such as "Survived the second attack". */
const outcomesInRow = (table: TableBlock, { cells }: Row) =>
  cells.flatMap(({ text }, column) => {
    const { outcome, sure } = outcomeInColumn(nameOf(table, column), text);
    return (sure && /\p{L}/u.test(text)) || outcomesIn(nameOf(table, column)).length > 0 ? outcome : [];
  });

export function fromTable(table: TableBlock, lead: string, judges: boolean, warn: Warn): Mention[] {
  const pairs = pairLayout(table);
  if (pairs) return fromPairs(table, pairs.reason);
  const layout = layoutOf(table);
  if (!layout) return [];
  const { id, why, remark, verdict } = layout;
  const bySection = outcomeOfGroup(table, lead);
  const [byHeader] = outcomesIn(nameOf(table, id));
  const group = byHeader && byHeader !== bySection?.outcome ? { outcome: byHeader, sure: false } : bySection;
  return table.rows.flatMap((row) => {
    const written = valueAt(row, id);
    if (!written) return [];
    const found = configurationIds(written);
    if (!found) {
      warn(row.line, "This row has no configuration id, such as C1, so it is left out.");
      return [];
    }
    const isShifted = surplusOf(table, row, warn) > 0;
    const wording = judges ? valueAt(row, verdict) : null;
    const own = wording === null ? undefined : outcomeInColumn(nameOf(table, verdict ?? 0), wording);
    const settled = row.cells.map(({ text }) => settledOutcome(text)).find(Boolean);

    let judgement: Judgement = { outcome: "open", sure: true };
    if (settled) judgement = { outcome: settled, sure: true };
    else if (row.cells[id]?.inline.withdrawn)
      judgement = { outcome: "eliminated", sure: group?.outcome === "eliminated" && group.sure };
    else if (own ?? group) {
      const stated =
        own && own.outcome !== "open" ? own : { ...judgement, ...group, ...(own && { sure: false }) };
      // A remark beside the id, or in the notes, may take the outcome back.
      const remarks = [found.rest.trim(), textAt(row, why), textAt(row, remark)];
      judgement = stated.outcome === "open" ? stated : remarks.reduce(withRemark, stated);
      const isGainsaid = outcomesInRow(table, row).includes(opposite(judgement.outcome));
      if (isShifted || isGainsaid || widensIds(found.rest)) judgement = { ...judgement, sure: false };
    } else if (judges && found.rest)
      judgement = { ...readOutcome(found.rest), sure: outcomesIn(found.rest).length === 0 };

    const words = judgement.outcome === "eliminated" ? (valueAt(row, why) ?? wording) : valueAt(row, remark);
    const choices = layout.choices
      .map((column) => ({ dimension: nameOf(table, column), value: textAt(row, column) }))
      .filter(({ dimension, value }) => dimension && value);
    const column = verdict ?? why ?? remark;
    const isEditable = column !== undefined && row.cells[column] && !table.readOnly && found.ids.length === 1;
    return found.ids.map((each) => ({
      ...mention(each, row.line, judgement, words),
      choices,
      cell: isEditable ? column : null,
      settled: settled !== undefined,
    }));
  });
}
