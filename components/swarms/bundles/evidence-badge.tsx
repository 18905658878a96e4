import { BookOpen, CircleCheck } from "lucide-react";
import { Status } from "@/components/ui/badge";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import type { Platform } from "@/lib/swarms/schema";

/** Whether a platform's bundle was checked on the real program. */
export function EvidenceBadge({ platform, className }: { platform: Platform; className?: string }) {
  const { evidence, spawns } = CAPABILITIES[platform];
  return evidence.checked === "program" ? (
    <Status tone="success" icon={CircleCheck} className={className}>
      Checked on {evidence.version}
    </Status>
  ) : (
    <Status icon={BookOpen} className={className}>
      {spawns ? "Checked against docs" : "Plain Markdown"}
    </Status>
  );
}
