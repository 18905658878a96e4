import { ChevronLeft, ChevronRight, LayoutGrid } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { Tooltip } from "@/components/ui/tooltip";
import { useShortcut } from "@/components/ui/use-shortcut";
import { itemsOf } from "@/lib/runs/instances";
import type { StageView } from "@/lib/runs/view";
import { holderId } from "@/lib/swarms/instance-id";
import { LookBadge, lookOfStage } from "../labels";
import { useRunView } from "../run-scope";
import { selectAmongItems } from "../selected-stage";
import { ITEM_FILTERS, useItemFilter } from "./item-filters";

/** Names the item on screen, and leads to the grid and to the item's neighbours under the grid's filter. */
export function ItemBar({ stage }: { stage: StageView }) {
  const holder = holderId(stage.id);
  const items = itemsOf(useRunView().stages, { id: holder });
  const [filter] = useItemFilter();
  const { matches, label } = ITEM_FILTERS[filter];
  const place = items.indexOf(stage);
  const previous = items.slice(0, place).findLast(matches);
  const next = items.slice(place + 1).find(matches);
  const go = (to?: StageView) => () => to && selectAmongItems(to.id);
  const toGrid = () => selectAmongItems(holder, { push: true });
  useShortcut("shift+j", "Next item", go(next));
  useShortcut("shift+k", "Previous item", go(previous));
  useShortcut("u", "Back to all items", toGrid);
  const kind = filter === "all" ? "item" : `${label.toLowerCase()} item`;
  return (
    <nav aria-label="Item" className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1">
      <Tooltip content="Back to the grid and its gate" shortcut="u">
        <Button size="sm" icon={LayoutGrid} onClick={toGrid}>
          All items
        </Button>
      </Tooltip>
      <h2
        title={stage.item?.label}
        className="min-w-0 truncate font-semibold @max-xl:order-last @max-xl:w-full"
      >
        {stage.item?.label}
      </h2>
      <LookBadge {...lookOfStage(stage)} />
      <span className="ml-auto text-xs whitespace-nowrap text-muted tabular-nums">
        {place + 1} of {items.length}
      </span>
      <div className="flex">
        <IconButton
          icon={ChevronLeft}
          label={`Previous ${kind}`}
          shortcut="shift+k"
          disabled={!previous}
          onClick={go(previous)}
        />
        <IconButton
          icon={ChevronRight}
          label={`Next ${kind}`}
          shortcut="shift+j"
          disabled={!next}
          onClick={go(next)}
        />
      </div>
    </nav>
  );
}
