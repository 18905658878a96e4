import { idsListed } from "../ids";
import type { TableBlock } from "../markdown/outline";
import type { ConfigurationFact } from "../types";
import type { Warn } from "../yaml";
import { columnsOf, findColumn, idColumn, mostly, nameOf, surplusOf, textAt, valueAt } from "./columns";
import {
  configurationIds,
  isAboutConfigurations,
  NOTES,
  opensWithFall,
  OUTCOME,
  OUTCOME_OF_TOPIC,
  outcomeIn,
  readId,
} from "./configuration-words";
import { DIMENSION } from "./dimensions";
import { pairLayout, REASON } from "./pairs";

const CONFIGURATION = /^(?:config|cfg|combination|конфиг|комбинаци)/i;
const TRIAL = /^(?:attack|test|check|scenario|risk|атак|тест|проверк|сценари|риск)/i;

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
        sure: true,
        cell: null,
        reason: valueAt(row, pairLayout(table)?.reason),
        notes: null,
        line: row.line,
      })),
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

  // The less its heading says, the more the table must: attacks, risks and settings have numbers too.
  const hasUsualIds = mostly(table, id, readId);
  const fits = inSection
    ? topic === "space" ||
      topic in OUTCOME_OF_TOPIC ||
      (hasUsualIds && (named !== undefined || findColumn(table, TRIAL) === undefined)) ||
      (topic === "consistency" && named !== undefined)
    : id === named && hasUsualIds && (verdict !== undefined || choices.length > 0);
  return fits ? { id, why, notes, remark: notes ?? reason, verdict, choices } : undefined;
}

export function fromTable(table: TableBlock, judges: boolean, warn: Warn): ConfigurationFact[] {
  if (pairLayout(table)) return fromPairs(table);
  const layout = layoutOf(table);
  if (!layout) return [];
  const { id, why, notes, remark, verdict } = layout;
  const stated = OUTCOME_OF_TOPIC[table.section.topic ?? ""];
  return table.rows.flatMap((row) => {
    const written = valueAt(row, id);
    if (!written) return [];
    const found = configurationIds(written);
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
    const choices = layout.choices
      .map((column) => ({ dimension: nameOf(table, column), value: textAt(row, column) }))
      .filter(({ dimension, value }) => dimension && value);
    return found.ids.map((each) => ({
      id: each,
      choices,
      outcome,
      sure: true,
      cell: null,
      reason: outcome === "eliminated" ? (valueAt(row, why) ?? valueAt(row, verdict)) : null,
      notes: outcome === "eliminated" ? null : valueAt(row, remark),
      line: row.line,
    }));
  });
}
