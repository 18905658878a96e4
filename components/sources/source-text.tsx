import { useEffect, useMemo, useRef } from "react";
import { TermsContext } from "@/components/markdown/context";
import { Markdown } from "@/components/markdown/markdown";
import { markRange, type Range } from "./mark-range";

interface SourceTextProps {
  text: string;
  /** Marked, and scrolled to. */
  highlight?: Range;
  compact?: boolean;
}

/** A stretch of a source. An "H1" or an "[S2]" in it is the author's own, so it links to nothing on the board. */
export function SourceText({ text, highlight, compact }: SourceTextProps) {
  const root = useRef<HTMLDivElement>(null);
  const plugins = useMemo(() => highlight && [markRange(text, highlight)], [text, highlight]);
  useEffect(() => {
    root.current?.querySelector("mark")?.scrollIntoView({ block: "center" });
  }, [plugins]);
  return (
    <div ref={root} className="min-w-0">
      <TermsContext value={undefined}>
        <Markdown text={text} compact={compact} rehypePlugins={plugins} />
      </TermsContext>
    </div>
  );
}
