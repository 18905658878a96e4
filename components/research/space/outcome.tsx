import { CircleCheck, CircleDashed, CircleHelp, CircleX } from "lucide-react";
import { GuessBadge } from "../hypotheses/guess";
import { Badge, Status } from "@/components/ui/badge";
import type { SpaceConfiguration } from "@/lib/research/space/contracts";

export const OUTCOME_LOOKS = {
  survived: { label: "Survives", tone: "success", icon: CircleCheck },
  eliminated: { label: "Eliminated", tone: "danger", icon: CircleX },
  open: { label: "Not judged", tone: "neutral", icon: CircleDashed },
} as const;

/** For an outcome whose words suggest nothing. */
const UNKNOWN = { label: "Unknown", tone: "warning", icon: CircleHelp } as const;

type Props = Pick<SpaceConfiguration, "outcome" | "sure">;

function Shown({ outcome, sure, as: Look }: Props & { as: typeof Status | typeof Badge }) {
  const { label, ...look } = sure || outcome !== "open" ? OUTCOME_LOOKS[outcome] : UNKNOWN;
  const isGuess = !sure && outcome !== "open";
  return isGuess ? <GuessBadge icon={look.icon}>{label}</GuessBadge> : <Look {...look}>{label}</Look>;
}

export const Outcome = (props: Props) => <Shown {...props} as={Status} />;

export const OutcomeBadge = (props: Props) => <Shown {...props} as={Badge} />;
