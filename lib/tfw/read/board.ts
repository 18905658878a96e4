import { keyOfFolder } from "../locate";
import { isBlank, plain } from "../markdown/inline";
import type { Outline } from "../markdown/outline";
import type { Row } from "../markdown/tables";
import type { BoardRow } from "../types";
import { columnsOf, findColumn, mostly, valueAt } from "./columns";

const KEY =
  /^(?:\p{L}[\p{L}\d]*(?:-\p{L}+){0,2}[-‑–]\d+(?:\.\d+|\p{L})?|(?:\p{L}[\p{L}\d]*_)?\d{8}(?:-\d{4,6})?)(?:_\S*)?(?=$|[\s:])/u;

const MARKS: Record<string, string> = { "✅": "DONE", "⬜": "TODO", "❌": "REJECTED" };
/** Where each phase has a status, the task is where its last phase is. */
const UP_TO_LAST_PHASE = /^\P{L}*(?:phase|фаза) (?:.*[,;] ?\P{L}*(?:phase|фаза) )?\S+ /iu;

const FINISHED =
  /^\P{L}*(?:completed?|finished|closed|готово?|(?:заверш[её]|выполне)н[ао]?|закрыт[ао]?)\P{L}*$/iu;

export const saysFinished = (label: string) => FINISHED.test(label);

/** `KNW` for "📚 KNW (A)", `HL_DRAFT` for "HL draft — awaiting review". */
export function lifecycleOf(label: string) {
  const words = /\p{L}[\p{L}\d_]*(?:[ -]\p{L}[\p{L}\d_]*)?/u
    .exec(label.replace(UP_TO_LAST_PHASE, "").split(/→|->/).at(-1) ?? "")?.[0]
    .toUpperCase();
  if (isBlank(label)) return null;
  if (!words) return MARKS[label.charAt(0)] ?? null;
  // In capitals it may be a status that the project declares, which `withProjectStatus` settles.
  if (saysFinished(label) && label !== label.toUpperCase()) return "DONE";
  if (words === "TO DO") return "TODO";
  return /^(?:(?:HL|TS)[ -]DRAFT|(?:IN|ON|NOT|В|НА|НЕ)[ -].*)$/.test(words)
    ? words.replace(/[ -]/, "_")
    : (words.split(/[ -]/)[0] ?? null);
}

export function boardTables({ tables }: Outline) {
  return tables.flatMap((table) => {
    const status = findColumn(table, /^(?:status|state|lifecycle|статус|состояние)/i);
    if (status === undefined || table.readOnly) return [];
    const key =
      columnsOf(table).find((column) => mostly(table, column, (text) => KEY.test(text))) ??
      (table.rows.length === 0 ? findColumn(table, /^id$/i) : undefined);
    const title = findColumn(table, /^(?:task|title|name|description|задача|название|описание)/i, [key]);
    const isBoard = /task|board|задач/i.test(
      [table.section.heading, ...table.header].map((part) => part?.text).join(),
    );
    if (key === undefined || !isBoard) return [];
    const owner = findColumn(table, /owner|assignee|владелец|ответственн|исполнитель/i);
    return { table, key, title, status, owner };
  });
}

export function keyOfRow(layout: { key: number }, row: Row) {
  const written = KEY.exec(valueAt(row, layout.key) ?? "")?.[0];
  return written && keyOfFolder(written.replace(/[‑–]/, "-"));
}

export function readBoard(outline: Outline): BoardRow[] {
  return boardTables(outline).flatMap((layout) =>
    layout.table.rows.flatMap((row) => {
      const key = keyOfRow(layout, row);
      if (!key) return [];
      const statusLabel = valueAt(row, layout.status);
      const title = layout.title === undefined ? undefined : row.cells[layout.title];
      return {
        key,
        title: plain(title?.markdown.replaceAll("~~", "") ?? "") || key,
        status: statusLabel && lifecycleOf(statusLabel),
        statusLabel,
        owner: valueAt(row, layout.owner),
        struck: row.cells[layout.key]?.inline.struck ?? false,
        line: row.line,
      };
    }),
  );
}
