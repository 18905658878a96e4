import { AppError } from "@/lib/errors";
import { renderTable } from "@/lib/markdown/table";
import { addColumn, byColumn, insertRow, removeRow, setCells } from "@/lib/tfw/edit/table";
import { appendBlock, asCell } from "@/lib/tfw/edit/text";
import type { TableBlock } from "@/lib/tfw/markdown/outline";
import { findColumn } from "@/lib/tfw/read/columns";
import type { SpaceConfiguration } from "../contracts";
import { matchDimension } from "../match";
import type { Wording } from "./pairs";
import { idsIn } from "./reword";
import type { StageFiles, TableSpec } from "./stage-files";

type Outcome = "survived" | "eliminated";

function tableOf(
  topic: TableSpec["topic"],
  stage: TableSpec["stage"],
  heading: string,
  header: string[],
): TableSpec {
  const listsConfigurations = ({ rows, header: written }: TableBlock) =>
    rows.length ? rows.some((row) => idsIn(row).ids.length) : written.length > 0;
  return {
    topic,
    stage,
    heading,
    header,
    fits: (table) => table.section.topic === topic && listsConfigurations(table),
  };
}

const LISTED = tableOf("space", "extract", "Configuration Space", ["Config"]);
const JUDGED = {
  survived: tableOf("survivors", "challenge", "Surviving configurations", ["Config", "Notes"]),
  eliminated: tableOf("eliminated", "challenge", "Eliminated configurations", ["Config", "Reason"]),
};
const REMARKS = /^(?:why|reason|note|comment|почему|причина|примечани)/i;

function columnOf(files: StageFiles, table: TableBlock, { column }: Wording) {
  const { dimensions } = files.space;
  const dimension = matchDimension(column, dimensions);
  const at = table.header.findIndex(
    ({ text }) => text === column || (dimension !== null && matchDimension(text, dimensions) === dimension),
  );
  return at < 0 ? undefined : at;
}

function addRow(files: StageFiles, spec: TableSpec, id: string, cells: Wording[], remark = ""): void {
  files.changeTable(spec, (text, table) => {
    const idColumn = Math.max(0, ...table.rows.slice(0, 1).map((row) => idsIn(row).column));
    const choices = cells.map(
      (cell) => [columnOf(files, table, cell), asCell(cell.written)] as [number | undefined, string],
    );
    const remarks = findColumn(table, REMARKS) ?? (table.header.length === 2 ? 1 : undefined);
    return insertRow(text, table, byColumn([remarks, asCell(remark)], ...choices, [idColumn, id]));
  });
}

function list(files: StageFiles, id: string, cells: Wording[]): void {
  const spec = { ...LISTED, header: [...LISTED.header, ...cells.map(({ column }) => asCell(column))] };
  for (const cell of cells)
    files.changeTable(spec, (text, table) =>
      columnOf(files, table, cell) === undefined ? addColumn(text, table, asCell(cell.column)) : text,
    );
  addRow(files, spec, id, cells);
}

export function addConfiguration(files: StageFiles, cells: Wording[]): void {
  const ids = files.space.configurations.map(({ id }) => id);
  const prefix = /^\p{L}+(?=\d)/u.exec(ids[0] ?? "")?.[0] ?? "C";
  list(files, `${prefix}${Math.max(0, ...ids.map((id) => Number(/\d+/.exec(id)?.[0] ?? 0))) + 1}`, cells);
}

/** Moves a configuration into the table of survivors or of the eliminated. */
export function setOutcome(files: StageFiles, id: string, outcome: Outcome, reason: string): void {
  const find = () => files.space.configurations.find((configuration) => configuration.id === id);
  const configuration = find();
  if (!configuration) throw new AppError("invalid", `There is no configuration ${id}.`);
  const { cells } = configuration;
  const isListed = files.findTable(
    (table) => LISTED.fits(table) && table.rows.some((row) => idsIn(row).ids.includes(id)),
  );
  if (cells.length && !isListed) list(files, id, cells);

  files.changeTables((text, table) =>
    Object.values(JUDGED).some(({ fits }) => fits(table)) ? withoutRowsOf(text, table, configuration) : text,
  );
  addRow(files, JUDGED[outcome], id, cells, reason);
  if (find()?.outcome === outcome) return;

  // The prose further down says otherwise, and the last word counts.
  const { heading, header } = JUDGED[outcome];
  files.change(files.pathOf("challenge"), (text) =>
    appendBlock(text, `## ${heading}\n\n${renderTable(header, [[id, asCell(reason)]])}`),
  );
  if (find()?.outcome !== outcome)
    throw new AppError("conflict", `${find()?.path} has the last word on ${id}. Change it there.`);
}

/** A row that speaks for several configurations keeps the others. */
function withoutRowsOf(text: string, table: TableBlock, { id }: SpaceConfiguration): string {
  return table.rows.reduceRight((edited, row) => {
    const { column, ids } = idsIn(row);
    if (!ids.includes(id)) return edited;
    const others = ids.filter((other) => other !== id).join(", ");
    return others ? setCells(edited, table, row, byColumn([column, others])) : removeRow(edited, table, row);
  }, text);
}
