import { plural } from "@/lib/core/text";
import type { StageView } from "@/lib/runs/view";
import { inWords } from "@/lib/tfw/markdown/write";
import { concernsOf } from "./item-filters";

/** "item 3", "items 2 and 5" */
export const nameItems = (items: StageView[]) =>
  `${items.length > 1 ? "items" : "item"} ${inWords(items.map(({ item }) => `${item?.number}`))}`;

/** How many items are flagged, and why if the reason is the same for all: it is then cut short in every cell. */
export function flaggedAmong(items: StageView[]): string[] {
  const flagged = items.map(concernsOf).filter(({ length }) => length);
  const reasons = [...new Set(flagged.flat())];
  if (!flagged.length) return [];
  return [`Flagged: ${plural(flagged.length, "item")}.`, ...(reasons.length === 1 ? reasons : [])];
}

/** Who else has put another output in place of an item's. Its cell in the grid looks as it did before. */
export function changesByOthers(items: StageView[], me: string): string[] {
  const changed = new Map<string, StageView[]>();
  for (const item of items.filter(({ status }) => status === "done")) {
    const by = item.attempts.findLast((attempt) => attempt.by)?.by;
    if (by && by !== me) changed.set(by, [...(changed.get(by) ?? []), item]);
  }
  return [...changed].map(([by, theirs]) => `${by} changed ${nameItems(theirs)}.`);
}
