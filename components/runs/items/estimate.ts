import { formatCompact, formatCost } from "@/components/ui/format";

interface Estimate {
  tokens: number;
  cost: number | null;
}

/** More digits would make a guess look like a count. */
const rounded = (value: number) => Number(value.toPrecision(2));

/** "roughly 40K tokens ($0.12)" */
export const estimateText = ({ tokens, cost }: Estimate, times = 1) =>
  `roughly ${formatCompact(rounded(tokens * times))} tokens${cost === null ? "" : ` (${formatCost(rounded(cost * times))})`}`;

export const ESTIMATE_CAVEAT = "Tool steps and repairs come on top.";
