import { Ban, Check, Pencil } from "lucide-react";
import { Fragment } from "react";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import type { Space } from "@/lib/research/space/contracts";
import { clashes, type Path } from "./path";

interface Props {
  space: Space;
  path: Path;
  onPath: (path: Path) => void;
  onEdit?: (dimension: number) => void;
}

/** A row per dimension, with the chosen alternatives joined into a path. */
export function MorphologicalBox({ space, path, onPath, onEdit }: Props) {
  const columns = Math.max(...space.dimensions.map(({ alternatives }) => alternatives.length));
  const isWordy = space.dimensions.some(({ alternatives }) => alternatives.some((text) => text.length > 20));
  const centreOf = (alternative: number) => `${((alternative + 0.5) / columns) * 100}%`;
  return (
    <div className="overflow-x-auto p-3">
      <div
        className="grid grid-cols-[7rem_1fr] gap-x-3 sm:grid-cols-[11rem_1fr]"
        style={{ minWidth: `${8 + columns * (isWordy ? 9.5 : 6.25)}rem` }}
      >
        {space.dimensions.map(({ id, name, alternatives }, dimension) => {
          const [above, chosen] = [path[dimension - 1], path[dimension]];
          return (
            <Fragment key={dimension}>
              {dimension > 0 && (
                <svg aria-hidden className="col-start-2 h-5 w-full overflow-visible text-accent">
                  {above != null && chosen != null && (
                    <line
                      x1={centreOf(above)}
                      y1="0"
                      x2={centreOf(chosen)}
                      y2="100%"
                      stroke="currentColor"
                      strokeWidth="2"
                      strokeLinecap="round"
                    />
                  )}
                </svg>
              )}
              <div className="col-start-1 flex items-center justify-between gap-1">
                <span className="min-w-0 font-medium wrap-anywhere">
                  <span className="mr-1.5 font-mono text-xs font-normal text-muted max-sm:block">{id}</span>
                  {name}
                </span>
                {onEdit && (
                  <IconButton
                    icon={Pencil}
                    size="sm"
                    label={`Edit ${name}`}
                    onClick={() => onEdit(dimension)}
                  />
                )}
              </div>
              <div
                role="group"
                aria-label={name}
                className="grid"
                style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
              >
                {alternatives.map((text, alternative) => (
                  <Alternative
                    key={alternative}
                    text={text}
                    chosen={chosen === alternative}
                    clashing={clashes(space, path, dimension, alternative)}
                    onClick={() => onPath(path.with(dimension, chosen === alternative ? null : alternative))}
                  />
                ))}
              </div>
            </Fragment>
          );
        })}
      </div>
    </div>
  );
}

function Alternative({
  text,
  chosen,
  clashing,
  onClick,
}: {
  text: string;
  chosen: boolean;
  clashing: boolean;
  onClick: () => void;
}) {
  return (
    <button
      type="button"
      aria-pressed={chosen}
      title={text}
      onClick={onClick}
      className={cn(
        "mx-1 flex min-h-10 items-center justify-center gap-1.5 rounded-md border px-2 py-1.5 text-xs hover:border-accent",
        chosen &&
          (clashing
            ? "border-danger bg-danger-soft text-danger"
            : "border-accent bg-accent-soft text-accent"),
        chosen ? "font-medium" : clashing ? "border-dashed text-muted" : "border-line-strong bg-raised",
      )}
    >
      {clashing ? <Ban className="size-3 shrink-0" /> : chosen && <Check className="size-3 shrink-0" />}
      <span className="line-clamp-3 wrap-anywhere">{text}</span>
      {clashing && <span className="sr-only">(incompatible with the path)</span>}
    </button>
  );
}
