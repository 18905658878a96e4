import type { ReactNode } from "react";
import { FixButton } from "../problem-list";
import { Callout } from "@/components/ui/callout";
import type { Problem } from "@/lib/swarms/problems/rule";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import type { Platform } from "@/lib/swarms/schema";

/** Why there is no bundle. */
export function Refusal({
  platform,
  errors,
  action,
  onFix,
}: {
  platform: Platform;
  errors: Problem[];
  action?: ReactNode;
  onFix?: (problem: Problem) => void;
}) {
  return (
    <Callout
      tone="danger"
      title={`This swarm cannot be exported for ${CAPABILITIES[platform].title}`}
      action={action}
    >
      <ul className="mt-1 flex flex-col gap-2">
        {errors.map((problem) => (
          <li key={problem.message} className="flex flex-col items-start gap-1">
            {problem.message}
            {onFix && problem.edits.length > 0 ? (
              <FixButton problem={problem} onFix={onFix} />
            ) : (
              <span className="text-fg">Fix: {problem.fix}</span>
            )}
          </li>
        ))}
      </ul>
    </Callout>
  );
}
