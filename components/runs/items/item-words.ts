import type { StageView } from "@/lib/runs/view";
import { inWords } from "@/lib/tfw/markdown/write";

/** "item 3", "items 2 and 5" */
export const nameItems = (items: StageView[]) =>
  `${items.length > 1 ? "items" : "item"} ${inWords(items.map(({ item }) => `${item?.number}`))}`;

/** Who else has put another output in place of an item's. Its cell in the grid looks as it did before. */
export function changesByOthers(items: StageView[], me: string): string[] {
  const changed = new Map<string, StageView[]>();
  for (const item of items.filter(({ status }) => status === "done")) {
    const by = item.attempts.findLast((attempt) => attempt.by)?.by;
    if (by && by !== me) changed.set(by, [...(changed.get(by) ?? []), item]);
  }
  return [...changed].map(([by, theirs]) => `${by} changed ${nameItems(theirs)}.`);
}
