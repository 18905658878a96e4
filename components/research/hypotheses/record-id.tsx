import type { ComponentProps } from "react";
import { cn } from "@/components/ui/cn";

/** H3 or D12, at the start of its row. */
export const RecordId = ({ className, ...props }: ComponentProps<"span">) => (
  <span
    className={cn("min-w-6 shrink-0 font-mono text-xs leading-5 font-semibold text-muted", className)}
    {...props}
  />
);
