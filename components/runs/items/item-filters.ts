import { useUrlState } from "@/components/ui/use-url-state";
import type { StageView } from "@/lib/runs/view";

/** What an item's output gives its reader to look into: flags, and the agent's questions. */
export function concernsOf({ status, attempts }: StageView): string[] {
  const { flags = [], questions = [] } = (status === "done" && attempts.at(-1)) || {};
  return [...flags.map(({ message }) => message), ...questions];
}

const withStatus = (label: string, status: StageView["status"]) => ({
  label,
  matches: (item: StageView) => item.status === status,
});

/** Those that need a person come first. */
export const ITEM_FILTERS = {
  all: { label: "All", matches: () => true },
  failed: withStatus("Failed", "failed"),
  flagged: { label: "Flagged", matches: (item: StageView) => concernsOf(item).length > 0 },
  waiting: withStatus("Waiting", "waiting"),
  running: withStatus("Running", "running"),
  queued: withStatus("Queued", "queued"),
  done: withStatus("Done", "done"),
  dropped: withStatus("Dropped", "skipped"),
  cancelled: withStatus("Cancelled", "cancelled"),
};
export type ItemFilter = keyof typeof ITEM_FILTERS;

export const ITEM_FILTER_NAMES = Object.keys(ITEM_FILTERS) as ItemFilter[];

export const useItemFilter = () => useUrlState<ItemFilter>("items", "all", { allowed: ITEM_FILTER_NAMES });

export const countItems = (items: StageView[], filter: ItemFilter) =>
  items.filter(ITEM_FILTERS[filter].matches).length;
