import { renderTable } from "../markdown/table";
import { readOutline } from "../markdown/outline";
import { boardTables, keyOfRow } from "../read/board";
import { asAddress } from "./board-links";
import { addColumn, byColumn, insertRow, setCells } from "./table";
import { appendBlock, asCell } from "./text";

export interface BoardChange {
  key: string;
  /** As it should read: "🔬 RES". */
  statusLabel?: string;
  owner?: string | null;
  /** For a row that has to be added. The link starts at the board's folder. */
  title?: string;
  link?: string;
}

/** Changes a task's row of the Task Board. The row, the Owner column and the board itself are added if need be. */
export function setBoardRow(text: string, change: BoardChange): string {
  const { key, statusLabel, owner, title, link } = change;
  const find = (markdown: string) => {
    const layouts = boardTables(readOutline(markdown));
    const sites = layouts.flatMap((layout) =>
      layout.table.rows.flatMap((row) => (keyOfRow(layout, row) === key ? { layout, row } : [])),
    );
    return { markdown, layout: sites[0]?.layout ?? layouts[0], row: sites[0]?.row };
  };
  let found = find(text);
  if (!found.layout)
    found = find(appendBlock(text, `## Task Board\n\n${renderTable(["ID", "Task", "Status"], [])}`));
  if (owner && found.layout && found.layout.owner === undefined)
    found = find(addColumn(found.markdown, found.layout.table, "Owner"));
  const { markdown, layout, row } = found;
  if (!layout) return text;
  const values = byColumn(
    [layout.status, statusLabel && asCell(statusLabel)],
    [layout.owner, owner === undefined ? undefined : asCell(owner ?? "—")],
  );
  if (row) return setCells(markdown, layout.table, row, values);
  const id = link ? `[${key}](${asAddress(link)})` : key;
  return insertRow(
    markdown,
    layout.table,
    new Map([...byColumn([layout.key, id], [layout.title, asCell(title ?? key)]), ...values]),
  );
}
