import type { Block, Outline } from "../markdown/outline";
import type { Row } from "../markdown/tables";
import type { ConfigurationFact } from "../types";
import { textAt } from "./columns";
import { plainOutcome } from "./outcome";

/**
 * Under this heading, edits to a configuration space record the outcomes that they change. The author's own
 * tables stay as they are, so taking a row away brings the author's outcome and reason back.
 */
export const EDITED_OUTCOMES = {
  heading: "Outcomes changed by edits",
  header: ["Config", "Outcome", "Edit", "Reason"],
};
export const BY_HAND = "By hand";

export const isEditedOutcomes = (block: Block) =>
  block.type === "table" && block.section.heading?.text === EDITED_OUTCOMES.heading;

export const readEditedOutcome = (row: Row) => ({
  id: textAt(row, 0),
  outcome: plainOutcome(textAt(row, 1)),
  edit: textAt(row, 2),
  reason: textAt(row, 3),
});

/** The last row on a configuration counts. One that had fallen already keeps its reason, unless a person gives another. */
export function withEditedOutcomes(facts: ConfigurationFact[], { tables }: Outline): ConfigurationFact[] {
  const merged = new Map(facts.map((fact) => [fact.id, fact]));
  for (const row of tables.filter(isEditedOutcomes).flatMap(({ rows }) => rows)) {
    const { id, outcome, edit, reason } = readEditedOutcome(row);
    const known = merged.get(id);
    const isByHand = edit === BY_HAND;
    if (!id || !outcome) continue;
    const isKnown = outcome === known?.outcome && known.sure && (outcome === "survived" || known.reason);
    if (isKnown && !isByHand) continue;
    const words = (isByHand ? reason : [edit, reason].filter(Boolean).join(". ")) || null;
    merged.set(id, {
      id,
      choices: known?.choices ?? [],
      outcome,
      sure: true,
      cell: null,
      reason: outcome === "eliminated" ? ((isByHand ? words : null) ?? known?.reason ?? words) : null,
      notes: (outcome === "survived" ? words : null) ?? known?.notes ?? null,
      line: row.line,
    });
  }
  return [...merged.values()];
}
