"use client";

import { Check, UserRoundPlus } from "lucide-react";
import { useAction } from "@/components/api/hooks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { approveAdoption, askToApproveAdoption } from "@/lib/runs/contracts";
import { inWords } from "@/lib/swarms/compose/markdown";
import { lacksOthers, type PlannedFile } from "./adoption-file";

interface AdoptionApprovalsProps {
  run: string;
  files: PlannedFile[];
  /** Those of them that would be written. */
  written: PlannedFile[];
  canAdopt: boolean;
}

/** Where an adoption stands under the gate rules, with the ways to give an approval and to ask for one. */
export function AdoptionApprovals({ run, files, written, canAdopt }: AdoptionApprovalsProps) {
  const approve = useAction(approveAdoption);
  const ask = useAction(askToApproveAdoption);
  const needsOthers = written.some(lacksOthers);
  const mayApprove = files.some(({ gate }) => gate?.mayApprove);
  if (!needsOthers && !mayApprove)
    return !canAdopt && <Callout tone="success">It has its approvals. An editor can adopt it.</Callout>;
  return (
    <div className="flex flex-col gap-2">
      {needsOthers && (
        <Callout tone="warning">
          The gate rules ask for more approvals. {ask.data && `You have asked ${inWords(ask.data.asked)}.`}
        </Callout>
      )}
      <div className="flex flex-wrap gap-2">
        {mayApprove && (
          <Button icon={Check} loading={approve.isPending} onClick={() => approve.mutate({ run })}>
            Approve these outputs
          </Button>
        )}
        {needsOthers && canAdopt && !ask.data && (
          <Button icon={UserRoundPlus} loading={ask.isPending} onClick={() => ask.mutate({ run })}>
            Ask for approvals
          </Button>
        )}
      </div>
    </div>
  );
}
