import { afterId, isTitled } from "../ids";
import { isBlank, NOTHING } from "../markdown/inline";
import type { Block, Outline, PassageBlock } from "../markdown/outline";
import type { RecordFact } from "../types";
import type { Warn } from "../yaml";
import { entriesOf, isNamed, textBelow } from "./entries";
import {
  fromTables,
  hasIdsOf,
  isCarriedOver,
  KINDS,
  prefixOf,
  readId,
  record,
  type Kind,
} from "./record-tables";

/** A list's item, or the bare line that it becomes when it is copied from a page. */
const isItem = ({ type, level, section, text }: PassageBlock, { prefix }: Kind) =>
  (type === "item" ? level === 1 : type === "text" && section.flat && !prefix) &&
  !isBlank(text) &&
  !NOTHING.test(text);

/** A section's entries with ids, and its items without, which are numbered in their order. */
function fromProse(outline: Outline, passages: PassageBlock[], own: Kind): RecordFact[] {
  const inSection = new Set(passages);
  const items = passages.filter((passage) => isItem(passage, own));
  const named = entriesOf(outline, (passage) => (inSection.has(passage) ? readId(passage.text) : undefined))
    .filter((entry) => isNamed(entry.passage, entry))
    .map(({ ids: [id = ""], rest, below, passage }) => {
      const [title, detail] = [afterId(rest), textBelow(below)];
      return {
        ...record(own.kind, id, title || (detail ?? ""), passage.line),
        detail: title ? detail : null,
      };
    });
  // Ids of the author's own count if every entry has one: "S3: move it" alone is no id.
  const series = [...new Set(named.map(({ id }) => prefixOf(id)))].join();
  const hasOwnIds = named.length >= items.length && !/^[HC]$|,/.test(series);
  const entries = named.filter(({ id, text }) => text && (hasOwnIds || prefixOf(id) === own.prefix));
  const lines = new Set(entries.map(({ line }) => line));
  const unnamed = items.flatMap(({ text, line }, at) =>
    lines.has(line) ? [] : record(own.kind, own.prefix + (at + 1), text, line),
  );
  return unnamed.length > entries.length && entries[0]?.id !== unnamed[0]?.id
    ? [...unnamed, ...entries]
    : entries;
}

/** Whether a block of a RES that gave no decision seems to hold one. */
function seemsToDecide(block: Block) {
  const { topic = "other" } = block.section;
  if (isCarriedOver(block.section) || (topic !== "decision" && topic !== "other")) return false;
  const text = block.type === "table" ? (block.rows[0]?.cells[1]?.text ?? "") : block.text;
  if (NOTHING.test(text) || isBlank(text)) return false;
  if (block.type === "table") return topic === "decision" || hasIdsOf(block, "D");
  return prefixOf(text) === "D" || (topic === "decision" && block.type !== "heading" && parseInt(text) > 0);
}

/** Each kind is read from its tables, or else from its section's text. Beside a table, a line is a remark. */
export function readRecords(outline: Outline, warn: Warn): RecordFact[] {
  const records = KINDS.flatMap((own) => {
    const passages = outline.passages.filter(
      ({ section }) => section.topic === own.kind && !isCarriedOver(section),
    );
    const tabled = fromTables(outline.tables, own, warn);
    if (tabled.length === 0)
      return [...new Map(fromProse(outline, passages, own).map((fact) => [fact.id, fact])).values()];
    const ids = new Set(tabled.map(({ id }) => id));
    for (const passage of passages) {
      const { ids: [id] = [], rest = "" } = readId(passage.text) ?? {};
      if (
        id ? !ids.has(id) && isTitled(rest) && [prefixOf(id), ""].includes(own.prefix) : isItem(passage, own)
      )
        warn(
          passage.line,
          "Beside a table, this line is read as a remark. If it is an entry, make it a row.",
        );
    }
    return tabled;
  });
  const unread = !records.some(({ kind }) => kind === "decision") && outline.blocks.find(seemsToDecide);
  if (unread)
    warn(unread.line, "If this is a decision, make it a row of a table under Decisions: | D1 | text |.");
  return records;
}
