import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useState, type KeyboardEvent, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { cn } from "./cn";

const GAP = 6;
const PADDING = 10;

interface WindowedGridProps<Item> {
  label: string;
  items: Item[];
  keyOf: (item: Item) => string;
  /** In pixels. Cells grow sideways to fill their row. */
  cell: { minWidth: number; height: number };
  /** The key of the item that is in view, and takes Tab, at first. */
  startAt?: string;
  className?: string;
  /** A cell's button must take `tabIndex`: Tab stops at one cell, and the arrow keys move among them. */
  children: (item: Item, tabIndex: 0 | -1) => ReactNode;
}

/** A grid of equal cells that scrolls by itself, and renders only the rows in view. */
export function WindowedGrid<Item>({ items, keyOf, cell, children, ...props }: WindowedGridProps<Item>) {
  const [scroller, setScroller] = useState<HTMLDivElement | null>(null);
  const width = useWidth(scroller) - 2 * PADDING;
  const columns = Math.max(1, Math.floor((width + GAP) / (cell.minWidth + GAP)));
  const [activeKey, setActiveKey] = useState(props.startAt);
  const active = Math.max(
    0,
    items.findIndex((item) => keyOf(item) === activeKey),
  );
  const activeRow = Math.floor(active / columns);
  // eslint-disable-next-line react-hooks/incompatible-library -- the build does not use React's compiler
  const rows = useVirtualizer({
    count: width > 0 ? Math.ceil(items.length / columns) : 0,
    getScrollElement: () => scroller,
    estimateSize: () => cell.height,
    gap: GAP,
    paddingStart: PADDING,
    paddingEnd: PADDING,
    overscan: 3,
    // The active cell may have the focus, so it stays wherever the reader scrolls.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), activeRow])].sort((a, b) => a - b),
  });
  const [isPlaced, setPlaced] = useState(false);
  useEffect(() => {
    if (isPlaced || width <= 0) return;
    rows.scrollToIndex(activeRow, { align: "center" });
    setPlaced(true);
  }, [isPlaced, width, rows, activeRow]);

  function move(event: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    const to = by ? active + by : { Home: 0, End: items.length - 1 }[event.key];
    const item = items[to ?? -1];
    if (!item) return;
    event.preventDefault();
    flushSync(() => setActiveKey(keyOf(item)));
    event.currentTarget.querySelector<HTMLElement>("[tabindex='0']")?.focus();
  }

  const step = (width + GAP) / columns;
  return (
    <div
      ref={setScroller}
      tabIndex={0}
      className={cn("min-h-0 overflow-x-hidden overflow-y-auto -outline-offset-2", props.className)}
    >
      <ul
        aria-label={props.label}
        onKeyDown={move}
        className="relative"
        style={{ height: rows.getTotalSize() }}
      >
        {rows.getVirtualItems().flatMap(({ index: row, start }) =>
          items.slice(row * columns, (row + 1) * columns).map((item, column) => (
            <li
              key={keyOf(item)}
              aria-setsize={items.length}
              aria-posinset={row * columns + column + 1}
              onFocus={() => setActiveKey(keyOf(item))}
              className="absolute"
              style={{ top: start, left: PADDING + column * step, width: step - GAP, height: cell.height }}
            >
              {children(item, row * columns + column === active ? 0 : -1)}
            </li>
          )),
        )}
      </ul>
    </div>
  );
}

function useWidth(element: HTMLElement | null) {
  const [width, setWidth] = useState(0);
  useEffect(() => {
    if (!element) return;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return width;
}
