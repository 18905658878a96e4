import { isInForce } from "@/lib/space/build-space";
import type { Space } from "@/lib/space/contracts";
import { formatNumber, plural } from "@/lib/text";

export function SpaceSummary({ space }: { space: Space }) {
  const { combinations, consistent, configurations, pairs } = space;
  const idle = pairs.filter((pair) => !isInForce(pair)).length;
  const figures = [
    { label: "Combinations", value: formatNumber(BigInt(combinations)) },
    {
      label: "Not ruled out by a pair",
      value: consistent === null ? "Unknown" : formatNumber(BigInt(consistent)),
      note:
        consistent === null
          ? "Too large to count in time"
          : idle > 0 && `${plural(idle, "unmatched pair")} not counted`,
    },
    { label: "Listed", value: formatNumber(configurations.length) },
    {
      label: "Survive",
      value: formatNumber(configurations.filter(({ outcome }) => outcome === "survived").length),
    },
  ];
  return (
    <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-4">
      {figures.map(({ label, value, note }) => (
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
