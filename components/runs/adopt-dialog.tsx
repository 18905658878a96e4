"use client";

import { Check, GitMerge } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { useAction, useOperation } from "@/components/api/hooks";
import { useCan } from "@/components/people/me";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { ChoiceCards } from "@/components/ui/choice";
import { FormDialog } from "@/components/ui/form-dialog";
import { QueryView } from "@/components/ui/query-view";
import { Checkbox } from "@/components/ui/toggles";
import type { OutputOf } from "@/lib/api/contract";
import { routes } from "@/lib/routes";
import { adoptRun, approveAdoption, getAdoption } from "@/lib/runs/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import { inWords } from "@/lib/swarms/compose/markdown";
import { plural } from "@/lib/text";
import { EndsVoting } from "./ends-voting";

type Plan = OutputOf<typeof getAdoption>;
type PlannedFile = Plan["files"][number];

/** A reviewer cannot adopt, but may be the one whose approval the gate rules ask for. */
export function AdoptButton({ run }: { run: RunSummary }) {
  const [open, setOpen] = useState(false);
  const canAdopt = useCan("editor");
  if (!useCan("reviewer")) return null;
  return (
    <>
      <Button variant={canAdopt ? "primary" : undefined} icon={GitMerge} onClick={() => setOpen(true)}>
        {canAdopt ? "Adopt" : "Review the adoption"}
      </Button>
      {open && <AdoptDialog run={run} canAdopt={canAdopt} onClose={() => setOpen(false)} />}
    </>
  );
}

/** A tick holds for the revision that was on screen, and lapses if someone changes the file. */
const tickOf = ({ path, theirs }: PlannedFile) => `${theirs?.revision} ${path}`;

const lacksOthers = ({ gate }: PlannedFile) => !!gate && gate.missing > (gate.mayApprove ? 1 : 0);

function AdoptDialog({
  run,
  canAdopt,
  onClose,
}: {
  run: RunSummary;
  canAdopt: boolean;
  onClose: () => void;
}) {
  const [iteration, setIteration] = useState<number>();
  const [ticks, setTicks] = useState<string[]>([]);
  const query = useOperation(getAdoption, { run: run.id, iteration }, { keepPrevious: true, staleTime: 0 });
  const adopt = useAction(adoptRun, { inlineError: true });
  const approve = useAction(approveAdoption);
  const plan = query.data;
  const files = plan?.files ?? [];
  const replaced = files.filter((file) => file.state === "differs" && ticks.includes(tickOf(file)));
  const written = files.filter((file) => file.state === "new" || replaced.includes(file));
  const needsOthers = written.some(lacksOthers);
  const keepsAll = !written.length && files.some(({ state }) => state === "differs");

  function submit({ iteration, basis }: Plan) {
    const replace = replaced.map(({ stage }) => stage);
    return adopt.mutateAsync({ run: run.id, iteration: iteration ?? undefined, basis, replace });
  }

  const approveButton = files.some(({ gate }) => gate?.mayApprove) && (
    <Button
      size="sm"
      icon={Check}
      loading={approve.isPending}
      onClick={() => approve.mutate({ run: run.id })}
    >
      Approve these outputs
    </Button>
  );
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title={`Adopt this ${run.purpose === "fork" ? "fork" : "run"}?`}
      description={`Its outputs become files of ${run.task}. The task’s own files stay unless you tick them.`}
      submitLabel={plan?.iteration ? `Adopt as iteration ${plan.iteration}` : "Adopt"}
      disabled={!canAdopt || !plan || query.isPlaceholderData || !!plan.activeRun || needsOthers || keepsAll}
      onSubmit={() => plan && submit(plan)}
    >
      {canAdopt && <EndsVoting run={run} />}
      <QueryView query={query}>
        {(plan) => (
          <>
            {plan.activeRun && (
              <Callout
                tone="warning"
                action={
                  <LinkButton size="sm" href={routes.run(run.project, plan.activeRun)}>
                    Open the run
                  </LinkButton>
                }
              >
                This task has a run that must end first.
              </Callout>
            )}
            <Iterations plan={plan} onChange={setIteration} />
            <ul aria-label="Files" className="divide-y rounded-lg border">
              {plan.files.map((file) => (
                <FileRow
                  key={file.stage}
                  project={run.project}
                  file={file}
                  replaces={replaced.includes(file)}
                  onReplace={(on) =>
                    setTicks(on ? [...ticks, tickOf(file)] : ticks.filter((tick) => tick !== tickOf(file)))
                  }
                />
              ))}
            </ul>
            {plan.keptPlan && (
              <Callout tone="info" title={`Iteration ${plan.iteration} keeps its own plan`}>
                {[plan.keptPlan.focus, plan.keptPlan.hypotheses.join(", ")].filter(Boolean).join(" · ")}
              </Callout>
            )}
            {(needsOthers || !canAdopt) && (
              <Callout tone={needsOthers ? "warning" : "info"} action={approveButton}>
                {needsOthers
                  ? "The gate rules ask for more approvals. Others give theirs on this page."
                  : "An editor can adopt it once it has its approvals."}
              </Callout>
            )}
          </>
        )}
      </QueryView>
    </FormDialog>
  );
}

function Iterations({ plan, onChange }: { plan: Plan; onChange: (iteration: number) => void }) {
  const [unfinished, fresh] = plan.iterations;
  if (!fresh) return null;
  return (
    <ChoiceCards
      label="Iteration"
      className="sm:grid-cols-2"
      value={`${plan.iteration}`}
      onChange={(number) => onChange(Number(number))}
      options={[
        { value: `${unfinished}`, title: `Iteration ${unfinished}`, detail: "Fills in the unfinished one." },
        {
          value: `${fresh}`,
          title: `Iteration ${fresh}`,
          detail: `A new one. Iteration ${unfinished} stays as it is, and later runs pass it by.`,
        },
      ]}
    />
  );
}

interface FileRowProps {
  project: string;
  file: PlannedFile;
  replaces: boolean;
  onReplace: (replaces: boolean) => void;
}

function FileRow({ project, file, replaces, onReplace }: FileRowProps) {
  const { path, state, theirs, writtenBy, gate, flags } = file;
  const name = path.split("/").at(-1);
  const isWritten = state === "new" || replaces;
  const fate = { new: "Added", same: "Already there", differs: replaces ? "Replaced" : "Left out" }[state];
  return (
    <li className="flex flex-col gap-1 px-3 py-2 wrap-anywhere">
      <div className="flex items-baseline justify-between gap-3">
        <p title={path} className="min-w-0">
          <span className="font-medium">{name}</span>{" "}
          {writtenBy.length > 0 && <span className="text-xs text-muted">by {inWords(writtenBy)}</span>}
        </p>
        <Badge tone={replaces ? "warning" : isWritten ? "success" : "neutral"}>{fate}</Badge>
      </div>
      {state === "differs" && (
        <>
          <p className="text-xs text-muted">
            The task has{" "}
            <Link href={routes.file(project, path)} target="_blank" className="link">
              its own {name}
            </Link>
            {!!theirs?.writtenBy.length && `, by ${inWords(theirs.writtenBy)}`}.
          </p>
          <Checkbox label={`Replace ${name}`} checked={replaces} onChange={onReplace} />
        </>
      )}
      {isWritten && gate && (
        <p className="text-xs text-muted">
          {lacksOthers(file)
            ? `Needs ${plural(gate.missing, "approval")}${gate.awaited.length ? `. Open to ${gate.awaited.join(", ")}` : ""}.`
            : "Needs one approval, and yours counts."}
        </p>
      )}
      {isWritten &&
        flags.map(({ message }) => (
          <p key={message} className="text-xs text-warning">
            {message}
          </p>
        ))}
    </li>
  );
}
