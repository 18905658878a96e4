import { ChevronLeft, ChevronRight } from "lucide-react";
import { useRef } from "react";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Input } from "@/components/ui/input";
import { useShortcut } from "@/components/ui/use-shortcut";
import { setUrlParams } from "@/components/ui/use-url-state";
import { formatNumber } from "@/lib/core/text";
import type { SourceReading } from "@/lib/sources/contracts";
import { SourceText } from "./source-text";

/** The passage nearest to an altered quote must not look like a quote that was found. */
const NEAREST =
  "[&_mark]:bg-transparent [&_mark]:underline [&_mark]:decoration-warning [&_mark]:decoration-wavy";

/** One page of a source, or one part of a long page, and the way to the others. */
export function SourceReader(reading: SourceReading) {
  const { source, text, parts, highlight, check } = reading;
  const top = useRef<HTMLDivElement>(null);
  function go(to: Record<string, string>) {
    setUrlParams({ page: null, part: null, quote: null, ...to }, { push: true });
    top.current?.scrollIntoView({ block: "nearest" });
  }
  return (
    <div className="min-w-0 rounded-lg border bg-surface">
      <div ref={top} />
      {parts > 1 && <Pager {...reading} onGo={go} />}
      <article
        aria-label={`Text of ${source.id}`}
        className={cn("p-4", check?.result === "altered" && NEAREST)}
      >
        {text.trim() ? (
          <SourceText text={text} highlight={highlight} />
        ) : (
          <p className="text-muted">No text was read from this page.</p>
        )}
      </article>
    </div>
  );
}

function Pager({
  source,
  page,
  part,
  parts,
  onGo,
}: SourceReading & { onGo: (to: Record<string, string>) => void }) {
  const turn = (by: number) => () => onGo({ part: `${part + by}` });
  useShortcut("p", "Previous page of the source", turn(-1), { enabled: part > 1 });
  useShortcut("n", "Next page of the source", turn(1), { enabled: part < parts });
  const [unit, at, last] =
    page === null ? ["part", part, parts] : ["page", page, Math.max(page, source.pages ?? 0)];
  return (
    <nav
      aria-label="Pages"
      className="sticky top-0 z-10 flex items-center gap-1 rounded-t-lg border-b bg-subtle px-3 py-1.5"
    >
      <form
        className="flex grow items-center gap-1.5"
        onSubmit={(event) => {
          event.preventDefault();
          onGo({ [unit]: new FormData(event.currentTarget).get("place") as string });
        }}
      >
        <label className="flex items-center gap-1.5 capitalize">
          {unit}
          <Input
            key={at}
            name="place"
            type="number"
            required
            min={1}
            max={last}
            defaultValue={at}
            className="h-7 w-20"
          />
        </label>
        of {formatNumber(last)}
      </form>
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        shortcut="p"
        disabled={part === 1}
        onClick={turn(-1)}
      />
      <IconButton
        icon={ChevronRight}
        label="Next page"
        shortcut="n"
        disabled={part === parts}
        onClick={turn(1)}
      />
    </nav>
  );
}
