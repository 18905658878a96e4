import type { ReactNode } from "react";

/** Four headline figures in a strip. A `note` warns about its figure. */
export function Figures({ items }: { items: { label: string; value: string; note?: ReactNode }[] }) {
  return (
    <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-4">
      {items.map(({ label, value, note }) => (
        <div key={label} className="bg-surface px-3 py-2">
          <dt className="text-xs text-muted">{label}</dt>
          <dd className="text-lg font-semibold tabular-nums wrap-anywhere">
            {value}
            {note && <div className="text-xs font-normal text-warning">{note}</div>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
