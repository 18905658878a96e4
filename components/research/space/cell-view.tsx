import { CircleHelp, CircleOff } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { isMatched } from "@/lib/research/space/build-space";
import type { Cell, Space } from "@/lib/research/space/contracts";
import { readRemoval } from "@/lib/research/space/removal";
import { nameOf } from "./path";

export interface CellProps {
  space: Space;
  onMap?: (cell: Cell) => void;
}

/** The author's words, marked where they fit no alternative. */
export function CellView({ space, cell, onMap }: CellProps & { cell: Cell | undefined }) {
  if (!cell || cell.any) return <span className="text-muted">Any</span>;
  const text = (
    <span title={isMatched(cell) ? nameOf(space, cell) : cell.written} className="line-clamp-2">
      {cell.removed ? readRemoval(cell.written)?.words : cell.written}
    </span>
  );
  if (isMatched(cell)) return text;
  const badge = cell.removed ? (
    <Badge icon={CircleOff}>Removed</Badge>
  ) : (
    <Badge tone="warning" icon={CircleHelp}>
      Unmatched
    </Badge>
  );
  return (
    <div className="flex flex-col items-start gap-1">
      {text}
      {onMap ? (
        <button
          type="button"
          className="relative z-10 flex rounded-[5px] hover:brightness-95"
          onClick={() => onMap(cell)}
        >
          {badge}
          <span className="sr-only">: map {cell.written}</span>
        </button>
      ) : (
        badge
      )}
    </div>
  );
}
