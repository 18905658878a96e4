import { CircleSlash } from "lucide-react";
import { useCan } from "@/components/accounts/me";
import { useAction } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Warnings } from "@/components/ui/warnings";
import { dropItem } from "@/lib/runs/contracts";
import { holderId } from "@/lib/swarms/instance-id";
import { stageTitle } from "@/lib/swarms/stages";
import { BudgetPause } from "../budget";
import { ItemDecision } from "../gates/gate";
import { GateEvidence } from "../gates/gate-evidence";
import { flagMessages } from "../labels";
import type { StageProps } from "../pane";
import { Retry } from "../retry";
import { useOpenItems } from "../run-scope";
import { selectAmongItems } from "../selected-stage";

/** What can be done with one item. It has no gate of its own. */
export function ItemFooter(props: StageProps) {
  const { run, stage, attempt } = props;
  const isOpen = useOpenItems(stage);
  const canRetry = useCan("editor") && isOpen;
  const canDrop = useCan("reviewer") && isOpen;
  const retry = canRetry && <Retry {...props} />;
  const drop = canDrop && <Drop {...props} />;
  const holder = holderId(stage.id);

  if (stage.status === "failed")
    return (
      <Callout
        tone="danger"
        title="This item failed"
        action={
          canDrop && (
            <>
              {drop}
              {retry}
            </>
          )
        }
      >
        {stage.message}
      </Callout>
    );
  if (stage.status === "skipped")
    return (
      <Callout icon={CircleSlash} action={retry} className="bg-transparent p-0.5">
        {stage.message} Later stages are told of the gap{canRetry && ", unless you retry it"}.
      </Callout>
    );
  if (!isOpen) return <Warnings warnings={flagMessages(attempt?.flags ?? [])} />;
  const isDone = stage.status === "done" && attempt;
  return (
    <div role="group" aria-label="This item" className="flex flex-col gap-2">
      {isDone && (
        <>
          <Warnings warnings={flagMessages(attempt.flags.filter(({ kind }) => kind !== "quote"))} />
          <GateEvidence run={run} stage={stage} attempt={attempt} />
        </>
      )}
      {stage.waitingFor === "budget" ? (
        <BudgetPause run={run} message={stage.message} />
      ) : (
        stage.message && <Callout tone="warning">{stage.message}</Callout>
      )}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="min-w-0 grow basis-48 pl-0.5 text-xs text-muted">
          <button type="button" onClick={() => selectAmongItems(holder, { push: true })} className="link">
            The gate of {stageTitle(holder)}
          </button>{" "}
          covers this item.
        </p>
        <div className="flex gap-2 empty:hidden">
          {drop}
          {isDone && retry}
        </div>
      </div>
      {isDone && canDrop && <ItemDecision run={run} stage={stage} attempt={attempt} />}
    </div>
  );
}

function Drop({ run, stage, attempt }: StageProps) {
  const drop = useAction(dropItem, { onSuccess: () => selectAmongItems(holderId(stage.id)) });
  // An attempt that never started is in the run's summary only.
  const listed = run.stages.flatMap(({ items = [] }) => items).find(({ instance }) => instance === stage.id);
  const seen = Math.max(attempt?.number ?? 0, listed?.status === stage.status ? listed.attempt : 0);
  return (
    <Button
      icon={CircleSlash}
      title="Later stages are told of the gap. A retry brings it back."
      loading={drop.isPending}
      onClick={() => drop.mutate({ run: run.id, stage: stage.id, attempt: seen || undefined })}
    >
      {stage.status === "failed" ? "Go on without it" : "Drop"}
    </Button>
  );
}
