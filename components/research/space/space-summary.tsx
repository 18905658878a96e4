import { Figures } from "@/components/ui/figures";
import { isInForce } from "@/lib/research/space/build-space";
import type { Space } from "@/lib/research/space/contracts";
import { formatNumber, plural } from "@/lib/core/text";
import { countOutcomes } from "@/lib/tfw/guesses";

export function SpaceSummary({ space }: { space: Space }) {
  const { combinations, consistent, configurations, pairs } = space;
  const idle = pairs.filter((pair) => !isInForce(pair)).length;
  const { survivors, unclear } = countOutcomes(configurations);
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
      value: formatNumber(survivors),
      note: unclear > 0 && `${plural(unclear, "unclear outcome")} not counted`,
    },
  ];
  return <Figures items={figures} />;
}
