import { Fragment, useMemo, useState, type ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";
import { diffRows, type DiffRow } from "./diff-rows";

const LOOKS = {
  same: { row: "", word: "", sign: "" },
  added: { row: "bg-success-soft", word: "bg-success/20", sign: "+" },
  removed: { row: "bg-danger-soft", word: "bg-danger/20", sign: "−" },
};

/** A wrapped line hangs under its own start, up to this many columns in. */
const MAX_INDENT = 12;

interface DiffViewProps {
  before: string;
  after: string;
  beforeLabel?: ReactNode;
  afterLabel: ReactNode;
  /** What to show after these lines of the later text, such as comments. Between them the calls cover every line. */
  beneath?: (firstLine: number, lastLine: number) => ReactNode;
  className?: string;
}

export function DiffView({ before, after, beforeLabel, afterLabel, beneath, className }: DiffViewProps) {
  const [whole, setWhole] = useState(false);
  const rows = useMemo(() => diffRows(before, after, whole ? 1e6 : 3), [before, after, whole]);
  const lines = useMemo(() => linesAt(rows ?? []), [rows]);
  const rest = (rows?.findLast(({ after }) => after)?.after ?? 0) + 1;
  const aside = (first: number, last: number) => {
    const content = beneath?.(first, last);
    return content && <div className="border-y px-3 pt-3 last:border-b-0">{content}</div>;
  };
  const count = (kind: DiffRow["kind"]) => rows?.filter((row) => row.kind === kind).length ?? 0;
  return (
    <div className={cn("min-w-0 overflow-hidden rounded-lg border bg-surface", className)}>
      <div className="flex min-h-9 flex-wrap items-center gap-x-3 border-b bg-subtle py-1 pr-1 pl-3 text-xs">
        <span className="min-w-0 grow basis-24 wrap-anywhere text-muted">
          {beforeLabel && <>{beforeLabel} → </>}
          <span className="font-medium text-fg">{afterLabel}</span>
        </span>
        <span className="text-success tabular-nums">+{count("added")}</span>
        <span className="text-danger tabular-nums">−{count("removed")}</span>
        <Button variant="ghost" size="sm" disabled={!rows?.length} onClick={() => setWhole(!whole)}>
          {whole ? "Changes only" : "Whole text"}
        </Button>
      </div>
      {rows?.length ? (
        <div className="font-mono text-xs leading-5 [font-variant-ligatures:none]">
          {rows.map((row, index) => (
            <Fragment key={`${row.before} ${row.after} ${lines[index]?.[0]}`}>
              <Row row={row} line={lines[index]?.[0]} />
              {row.kind !== "removed" && lines[index] && aside(...lines[index])}
            </Fragment>
          ))}
        </div>
      ) : (
        <p className="p-6 text-center text-muted">
          {rows ? "No line differs." : "These texts differ too much to compare line by line."}
        </p>
      )}
      {aside(rest, Infinity)}
    </div>
  );
}

/** The first and last line of the later text that each row stands for. A removed row has the line that follows it. */
function linesAt(rows: DiffRow[]): [number, number][] {
  let next = 1;
  return rows.map(({ kind, after }, index) => {
    const first = after ?? next;
    const last = kind === "gap" ? (rows[index + 1]?.after ?? first) - 1 : first;
    if (kind !== "removed") next = last + 1;
    return [first, last];
  });
}

function Row({ row, line }: { row: DiffRow; line?: number }) {
  if (row.kind === "gap") return <div className="bg-subtle pl-8 text-faint select-none">⋯</div>;
  const look = LOOKS[row.kind];
  const indent = Math.min(row.parts[0]?.text.search(/[^ ]|$/) ?? 0, MAX_INDENT);
  return (
    <div
      className={cn(
        "grid grid-cols-[2rem_1.25rem_minmax(0,1fr)] sm:grid-cols-[2.25rem_2.25rem_1.5rem_minmax(0,1fr)]",
        look.row,
      )}
    >
      <span className="text-right text-faint select-none max-sm:hidden">{row.before}</span>
      <span className="text-right text-faint select-none">{row.after}</span>
      <span className="text-center select-none">{look.sign}</span>
      <span
        data-line={line}
        data-before={row.before}
        data-after={row.after}
        className="pr-3 wrap-anywhere whitespace-pre-wrap"
        style={{ paddingLeft: `${indent}ch`, textIndent: `-${indent}ch` }}
      >
        {row.parts.map((part, index) => (
          <span key={index} className={part.changed ? look.word : undefined}>
            {part.text}
          </span>
        ))}
      </span>
    </div>
  );
}
