import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";

/** A guess has a dashed outline, and none of the colour of what it guesses. */
export const GUESS_LOOK = "border border-dashed border-faint bg-transparent text-muted";

export function GuessBadge({ icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <Badge
      icon={icon}
      className={GUESS_LOOK}
      title="The text does not say this plainly, so it is only a guess"
    >
      {children}? <span className="font-normal italic">guess</span>
    </Badge>
  );
}
