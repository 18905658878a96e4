import { formatCompact, formatCost } from "@/components/ui/format";

interface Estimate {
  tokens: number;
  cost: number | null;
}

/** "roughly 40K tokens ($0.12)" */
export const estimateText = ({ tokens, cost }: Estimate, times = 1) =>
  `roughly ${formatCompact(Math.round(tokens * times))} tokens${cost === null ? "" : ` (${formatCost(cost * times)})`}`;

export const ESTIMATE_CAVEAT = "Tool steps and repairs come on top.";
