import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import { Badge, Status } from "@/components/ui/badge";
import type { SpaceConfiguration } from "@/lib/space/contracts";

const LOOKS = {
  survived: { label: "Survives", tone: "success", icon: CircleCheck },
  eliminated: { label: "Eliminated", tone: "danger", icon: CircleX },
  open: { label: "Not judged", tone: "neutral", icon: CircleDashed },
} as const;

export function Outcome({ outcome }: Pick<SpaceConfiguration, "outcome">) {
  const { label, ...look } = LOOKS[outcome];
  return <Status {...look}>{label}</Status>;
}

export function OutcomeBadge({ outcome }: Pick<SpaceConfiguration, "outcome">) {
  const { label, ...look } = LOOKS[outcome];
  return <Badge {...look}>{label}</Badge>;
}
