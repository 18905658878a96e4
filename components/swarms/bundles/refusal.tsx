import type { ReactNode } from "react";
import { FixButton } from "../finding-list";
import { Callout } from "@/components/ui/callout";
import type { Finding } from "@/lib/swarms/findings/rule";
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
  errors: Finding[];
  action?: ReactNode;
  onFix?: (finding: Finding) => void;
}) {
  return (
    <Callout
      tone="danger"
      title={`This swarm cannot be exported for ${CAPABILITIES[platform].title}`}
      action={action}
    >
      <ul className="mt-1 flex flex-col gap-2">
        {errors.map((finding) => (
          <li key={finding.message} className="flex flex-col items-start gap-1">
            {finding.message}
            {onFix && finding.edits.length > 0 ? (
              <FixButton finding={finding} onFix={onFix} />
            ) : (
              <span className="text-fg">Fix: {finding.fix}</span>
            )}
          </li>
        ))}
      </ul>
    </Callout>
  );
}
