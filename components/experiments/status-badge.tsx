import { CircleCheck, CircleEqual, CirclePause, CircleStop, EyeOff, LoaderCircle, Scale } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import type { ExperimentDetail } from "@/lib/experiments/schemas";

const LOOKS = {
  running: { icon: LoaderCircle, tone: "accent", spin: true, children: "Running" },
  paused: { icon: CirclePause, tone: "warning", children: "Paused" },
  voting: { icon: Scale, tone: "violet", children: "Waiting for votes" },
  stopped: { icon: CircleStop, children: "Stopped early" },
  done: { icon: CircleCheck, tone: "success", children: "Difference found" },
  inconclusive: { icon: CircleEqual, tone: "info", children: "Inconclusive" },
  withheld: { icon: EyeOff, children: "Hidden while you judge" },
} as const;

export function ExperimentBadge({ status, report }: Pick<ExperimentDetail, "status" | "report">) {
  if (status === "done" && !report) return <Badge {...LOOKS.withheld} />;
  const inconclusive = status === "done" && !report?.contrasts.some(({ winner }) => winner);
  return <Badge {...LOOKS[inconclusive ? "inconclusive" : status]} />;
}
