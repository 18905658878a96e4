"use client";

import { CircleCheck, CirclePause, History, Settings2 } from "lucide-react";
import { useCan } from "@/components/accounts/me";
import { Status } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import type { OutputOf } from "@/lib/core/api/contract";
import type { getGate } from "@/lib/runs/gates/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import type { StageView } from "@/lib/runs/view";
import { definitionId } from "@/lib/swarms/instance-id";
import { plural } from "@/lib/core/text";
import { RuleDialog } from "./rule-dialog";
import { powersOf } from "@/lib/runs/purposes";

type GateView = OutputOf<typeof getGate>;

const MOST_NAMED = 3;

function whomItAwaits({ rule, approvals, awaited }: GateView) {
  if (approvals.filter(({ counts }) => counts).length + awaited.length < rule.approvals)
    return "Too few people can approve. An owner can change the rule.";
  const isPlain = rule.approvals === 1 && rule.starterCounts && !rule.approverIds.length;
  return isPlain || awaited.length > MOST_NAMED ? undefined : `Open to ${awaited.join(", ")}`;
}

const Waiting = ({ children }: { children?: string | false }) => (
  <Status tone="warning" icon={CirclePause} className="font-medium">
    {children || "Waiting for approval"}
  </Status>
);

interface GateStandingProps {
  run: RunSummary;
  stage: StageView;
  gate?: GateView;
  /** Why a gate that could have passed by itself did not. */
  whyHeld: string | null;
}

/** How far a gate is from passing, and why the reader cannot help, if so. */
export function GateStanding({ run, stage, gate, whyHeld }: GateStandingProps) {
  const canReview = useCan("reviewer");
  const canSetRule = useCan("owner") && powersOf(run).isTeamWork;
  const hasItems = run.stages.some(({ instance, items }) => instance === stage.id && items?.length);
  if (!gate)
    return (
      <div className="flex pl-0.5">
        <Waiting />
      </div>
    );
  const { rule, approvals } = gate;
  const counted = approvals.filter(({ counts }) => counts);
  const latestOfEach = [...new Map(approvals.map((approval) => [approval.name, approval])).values()];
  return (
    <div className="flex items-start gap-2 pl-0.5">
      <div className="flex grow flex-wrap items-center gap-x-3 gap-y-1">
        <Waiting>
          {rule.approvals > 1 && `${counted.length} of ${plural(rule.approvals, "approval")}`}
        </Waiting>
        {latestOfEach.map(({ name, counts, attempt }) => (
          <Status
            key={name}
            tone={counts ? "success" : "neutral"}
            icon={counts ? CircleCheck : History}
            className="text-xs text-muted"
          >
            {name} approved
            {attempt < gate.attempt ? " an earlier revision" : !counts && ", which no longer counts"}
          </Status>
        ))}
        <span className="text-xs text-muted">
          {[whyHeld, gate.refusal, whomItAwaits(gate)].filter(Boolean).join(" ") ||
            (canReview && (
              <span className="max-sm:hidden">
                {stage.flow?.each
                  ? hasItems && "One gate covers all items. Open one to retry, revise or drop it."
                  : "Select a passage of the text to comment on it."}
              </span>
            ))}
        </span>
      </div>
      {canSetRule && (
        <RuleDialog
          project={run.project}
          rule={{ ...rule, swarm: run.swarm, stage: definitionId(stage.id) }}
          trigger={<IconButton icon={Settings2} label="Who must approve" className="-my-1" />}
        />
      )}
    </div>
  );
}
