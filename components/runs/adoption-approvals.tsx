"use client";

import { Check, UserRoundPlus } from "lucide-react";
import { useAction, useOperation } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { FormDialog } from "@/components/ui/form-dialog";
import { QueryView } from "@/components/ui/query-view";
import { approveAdoption, askToApproveAdoption, getAdoption } from "@/lib/runs/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import { inWords } from "@/lib/tfw/markdown/write";
import { FileName, FileStanding, type PlannedFile } from "./adoption-file";

const mayApprove = (files: PlannedFile[] = []) => files.some(({ gate }) => gate?.mayApprove);

/** For an editor who cannot adopt a run yet: the ways to give their own approval and to ask for the others. */
export function MissingApprovals({ run, files }: { run: string; files: PlannedFile[] }) {
  const approve = useAction(approveAdoption);
  const ask = useAction(askToApproveAdoption);
  return (
    <div className="flex flex-col gap-2">
      <Callout tone="warning">
        The gate rules ask for more approvals. {ask.data && `You have asked ${inWords(ask.data.asked)}.`}
      </Callout>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {mayApprove(files) && (
          <Button icon={Check} loading={approve.isPending} onClick={() => approve.mutate({ run })}>
            Approve these outputs
          </Button>
        )}
        {!ask.data && (
          <Button icon={UserRoundPlus} loading={ask.isPending} onClick={() => ask.mutate({ run })}>
            Ask for approvals
          </Button>
        )}
      </div>
    </div>
  );
}

/** For a reviewer, who cannot adopt a run: the outputs that lack approvals. */
export function ApproveAdoptionDialog({ run, onClose }: { run: RunSummary; onClose: () => void }) {
  const query = useOperation(getAdoption, { run: run.id }, { staleTime: 0 });
  const approve = useAction(approveAdoption, { inlineError: true });
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title="Approve this run for adoption?"
      description={`An editor can then make its outputs files of ${run.task}. Choose a file to read it first.`}
      submitLabel="Approve these outputs"
      disabled={!mayApprove(query.data?.files)}
      onSubmit={() => approve.mutateAsync({ run: run.id })}
    >
      <QueryView query={query}>
        {({ files }) => {
          const lacking = files.filter(({ gate }) => gate);
          if (!lacking.length)
            return <Callout tone="success">It has all the approvals that it needs.</Callout>;
          return (
            <ul aria-label="Files" className="divide-y rounded-lg border">
              {lacking.map((file) => (
                <li key={file.stage} className="flex flex-col gap-1 px-3 py-2 wrap-anywhere">
                  <FileName run={run} file={file} />
                  <FileStanding file={file} />
                </li>
              ))}
            </ul>
          );
        }}
      </QueryView>
    </FormDialog>
  );
}
