import { renderRow } from "@/lib/tfw/markdown/table";
import { asCell, splice } from "@/lib/tfw/edit/text";
import type { TableBlock } from "@/lib/tfw/markdown/outline";
import { OUTCOME_OF_TOPIC } from "@/lib/tfw/read/configuration-words";
import { EDITED_OUTCOMES, isEditedOutcomes, readEditedOutcome } from "@/lib/tfw/read/edited-outcomes";
import type { SpaceConfiguration } from "../contracts";
import { idsIn } from "./reword";
import type { StageFiles, TableSpec } from "./stage-files";

/** A row of the table in which edits record the outcomes that they change. */
export interface Entry {
  id: string;
  /** Undefined where an edit bears on the configuration but leaves its outcome. */
  outcome: SpaceConfiguration["outcome"] | undefined;
  /** What was done, such as "Pair added". */
  action: string;
  /** To which alternatives: "Store = Memory × Expiry = Timer". */
  sides: string[];
  reason: string;
}

const LOG: TableSpec = { ...EDITED_OUTCOMES, stage: "outcomes", fits: isEditedOutcomes };
const BETWEEN = " × ";
const MARKS: Record<string, string> = { eliminated: " (since eliminated)", survived: " (since revived)" };

function entriesOf(table: TableBlock | undefined): Entry[] {
  return (table?.rows ?? []).map((row) => {
    const { edit, ...entry } = readEditedOutcome(row);
    const [action = "", ...subject] = edit.split(": ");
    return { ...entry, action, sides: subject.length ? subject.join(": ").split(BETWEEN) : [] };
  });
}

export const readLog = (files: StageFiles) => entriesOf(files.findTable(LOG.fits)?.table);

export const editOf = ({ action, sides }: Pick<Entry, "action" | "sides">) =>
  sides.length ? `${action}: ${sides.join(BETWEEN)}` : action;

function render(entry: Entry): string {
  const outcome = entry.outcome === "survived" ? "survives" : (entry.outcome ?? "no change");
  return renderRow([entry.id, outcome, editOf(entry), entry.reason].map(asCell));
}

/** Makes these the table's rows. Those that stay are kept as they are written, and an empty table goes. */
export function writeLog(files: StageFiles, entries: Entry[]): void {
  const rows = entries.map(render);
  if (rows.join() === readLog(files).map(render).join()) return;
  files.changeTable(LOG, (text, table) => {
    const rowTexts = table.rows.map(({ start, end }) => text.slice(start, end));
    const written = new Map(entriesOf(table).map((entry, at) => [render(entry), rowTexts[at]]));
    const start = text.slice(0, table.rows[0]?.start ?? table.end).trimEnd().length;
    return splice(text, start, table.end, rows.map((row) => `\n${written.get(row) ?? row}`).join(""));
  });
  files.removeEmptyTable(LOG);
  markOverruled(files, new Set(entries.map(({ id }) => id)));
}

/** Tells whoever reads the author's tables which of their rows no longer hold. */
function markOverruled(files: StageFiles, edited: Set<string>): void {
  const outcomes = new Map(
    files.space.configurations.filter(({ sure }) => sure).map(({ id, outcome }) => [id, outcome]),
  );
  files.changeTables((text, table) => {
    const stated = OUTCOME_OF_TOPIC[table.section.topic ?? ""];
    if (!stated || table.readOnly) return text;
    return table.rows.reduceRight((result, row) => {
      const { column, ids } = idsIn(row);
      const [id = "", other] = ids;
      const cell = row.cells[column];
      if (!cell || other) return result;
      const outcome = outcomes.get(id) ?? stated;
      const wanted = edited.has(id) && outcome !== stated ? (MARKS[outcome] ?? "") : "";
      const present = Object.values(MARKS).find((mark) => cell.markdown.endsWith(mark)) ?? "";
      const end = cell.start + text.slice(cell.start, cell.end).trimEnd().length;
      return splice(result, end - present.length, end, wanted);
    }, text);
  });
}
