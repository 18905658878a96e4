import { Quote, TriangleAlert } from "lucide-react";
import { cn } from "@/components/ui/cn";
import { describeChecks, failedAmong, type Checked } from "./checks";

/** How the citations of a verdict or a finding fared, in a few words. */
export function ChecksTally({ checks }: { checks: Checked[] }) {
  if (!checks.length) return null;
  const hasFailures = failedAmong(checks).length > 0;
  const Icon = hasFailures ? TriangleAlert : Quote;
  return (
    <span className={cn("flex gap-1 text-xs", hasFailures ? "font-medium text-warning" : "text-muted")}>
      <Icon className="mt-0.5 size-3 shrink-0" />
      {describeChecks(checks)}
    </span>
  );
}
