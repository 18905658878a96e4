import type { TableBlock } from "../markdown/outline";
import type { Row } from "../markdown/tables";
import type { Warn } from "../yaml";
import { columnsOf, findColumn, idColumn, mostly, nameOf, surplusOf, textAt, valueAt } from "./columns";
import {
  configurationIds,
  isAboutConfigurations,
  isExact,
  mention,
  OUTCOME_OF_TOPIC,
  outcomeOfGroup,
  readId,
  type Mention,
} from "./configuration-words";
import { DIMENSION } from "./dimensions";
import { opposite, outcomesIn, readOutcome, settledOutcome, withRemark, type Judgement } from "./outcome";
import { pairLayout, REASON } from "./pairs";
import { answerIn } from "./wording";

const CONFIGURATION = /^(?:config|cfg|combination|конфиг|комбинаци)/i;
const TRIAL = /^(?:attack|test|check|scenario|risk|атак|тест|проверк|сценари|риск)/i;
const NOTES =
  /^(?:notes?|comments?|remarks?|description|summary|name|примечани|заметк|коммент|описание|название)/i;
const OUTCOME =
  /^(?:viable|verdict|status|outcome|result|disposition|decision|fate|passes|keep|проходит|выжи\p{L}*|решение|surviv\w*|вердикт|статус|итог|результат|жизнеспособ\p{L}*|eliminated|rejected|ruled out|fails|исключена|отсеяна)\??$/iu;

/** Which columns hold what, if this is a table of configurations. */
function layoutOf(table: TableBlock) {
  const { topic = "" } = table.section;
  const named = findColumn(table, CONFIGURATION);
  const id = [named, idColumn(table), 0].find(
    (column) => column !== undefined && mostly(table, column, configurationIds),
  );
  if (id === undefined || DIMENSION.test(nameOf(table, id)) || pairLayout(table)) return undefined;
  const [reason, notes, verdict] = [REASON, NOTES, OUTCOME].map((name) => findColumn(table, name, [id]));
  const rest = columnsOf(table).filter((column) => ![id, named, reason, notes, verdict].includes(column));
  const why = reason ?? (topic === "eliminated" ? (notes ?? rest.pop()) : notes);
  const inSection = isAboutConfigurations(topic);
  const choices = rest.filter((column) => inSection || /^D\d/.test(nameOf(table, column)));
  // Under a vague heading the columns must say so, since attacks, risks and settings are numbered too.
  const saysSo = inSection
    ? id === named || findColumn(table, TRIAL) === undefined
    : id === named && (verdict !== undefined || choices.length > 0);
  const fits = topic === "space" || topic in OUTCOME_OF_TOPIC || (saysSo && mostly(table, id, readId));
  return fits ? { id, why, remark: notes ?? reason, verdict, choices } : undefined;
}

/** A tick, a yes or a no answers the column's name, so under "Eliminated?" it means the opposite of the usual. */
function outcomeAt(table: TableBlock, row: Row, column: number): Judgement {
  const own = readOutcome(textAt(row, column));
  const [asked = "survived"] = outcomesIn(nameOf(table, column));
  const answer = answerIn(textAt(row, column));
  if (answer === undefined || (own.sure && asked === "survived")) return own;
  return { outcome: answer ? asked : opposite(asked), sure: false };
}

/** What a row says of its configuration: in its column for the outcome, or else by the table that it stands in. */
function judge(table: TableBlock, row: Row, verdict: number | undefined, group?: Judgement): Judgement {
  const own = verdict !== undefined && valueAt(row, verdict) ? outcomeAt(table, row, verdict) : undefined;
  if (own?.outcome === "open") return { ...own, ...group, sure: false };
  const { outcome, sure } = own ?? group ?? { outcome: "open", sure: true };
  // Any other cell may gainsay it: with a plain word, or in answer to a column such as "Survived the second attack".
  const isGainsaid = row.cells.some(({ text }, column) => {
    const cell = outcomeAt(table, row, column);
    const counts = (cell.sure && /\p{L}/u.test(text)) || outcomesIn(nameOf(table, column)).length > 0;
    return counts && outcome !== "open" && cell.outcome === opposite(outcome);
  });
  return { outcome, sure: sure && !isGainsaid };
}

export function fromTable(table: TableBlock, lead: string, judges: boolean, warn: Warn): Mention[] {
  const layout = layoutOf(table);
  if (!layout) return [];
  const { id, why, remark, verdict } = layout;
  const bySection = outcomeOfGroup(table, lead);
  const [byHeader] = outcomesIn(nameOf(table, id));
  const group = byHeader && byHeader !== bySection?.outcome ? { outcome: byHeader, sure: false } : bySection;
  return table.rows.flatMap((row) => {
    const found = configurationIds(textAt(row, id));
    if (!found && valueAt(row, id))
      warn(row.line, "This row has no configuration id, such as C1, so it is left out.");
    if (!found) return [];
    const isPlain = surplusOf(table, row, warn) === 0 && isExact(found);
    const settled = row.cells.map(({ text }) => settledOutcome(text)).find(Boolean);

    let judgement = judge(table, row, judges ? verdict : undefined, group);
    if (settled) judgement = { outcome: settled, sure: true };
    else if (row.cells[id]?.inline.withdrawn)
      judgement = { outcome: "eliminated", sure: group?.outcome === "eliminated" && group.sure };
    else if (judgement.outcome !== "open") {
      const remarks = [found.rest, textAt(row, why), textAt(row, remark)];
      judgement = remarks.reduce(withRemark, { ...judgement, sure: judgement.sure && isPlain });
    } else if (judges && outcomesIn(found.rest).length > 0)
      judgement = { ...readOutcome(found.rest), sure: false };

    const said =
      judgement.outcome === "eliminated"
        ? (valueAt(row, why) ?? valueAt(row, verdict))
        : valueAt(row, remark);
    const choices = layout.choices
      .map((column) => ({ dimension: nameOf(table, column), value: textAt(row, column) }))
      .filter(({ dimension, value }) => dimension && value);
    const column = verdict ?? why ?? remark;
    const isEditable = column !== undefined && row.cells[column] && !table.readOnly && found.ids.length === 1;
    const place = { choices, cell: isEditable ? column : null, settled: settled !== undefined };
    return found.ids.map((each) => ({ ...mention(each, row.line, judgement, said ?? ""), ...place }));
  });
}
