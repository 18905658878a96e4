import { ArrowRight } from "lucide-react";
import { useCan, useMe } from "@/components/accounts/me";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { plural } from "@/lib/core/text";
import { itemsOf } from "@/lib/runs/instances";
import { BudgetPause } from "../budget";
import type { StageProps } from "../pane";
import { Retry } from "../retry";
import { useRunView } from "../run-scope";
import { selectAmongItems } from "../selected-stage";
import { countItems } from "./item-filters";
import { changesByOthers, flaggedAmong } from "./item-words";

/** What a stage's items need from a person, and the gaps that its approval would leave. */
export function ItemsStanding(props: StageProps) {
  const { run, stage, attempt } = props;
  const items = itemsOf(useRunView().stages, stage);
  const canEdit = useCan("editor");
  const me = useMe();
  const atGate = stage.waitingFor === "gate";
  const failed = countItems(items, "failed");
  const unanswered = items.filter(({ waitingFor }) => waitingFor === "reply");
  const paused = items.find(({ waitingFor }) => waitingFor === "budget");
  const gaps = (attempt?.flags ?? []).flatMap(({ kind, message }) => (kind === "items" ? message : []));
  const troubles = atGate
    ? [...gaps, ...flaggedAmong(items), ...changesByOthers(items, me.name)]
    : [failed > 0 && `${plural(failed, "item")} failed. The gate opens when the others have ended.`];
  return (
    <>
      {paused && <BudgetPause run={run} message={paused.message} />}
      {unanswered[0] && (
        <Callout
          tone="warning"
          className="py-1.5"
          action={
            <Button
              variant="primary"
              icon={ArrowRight}
              onClick={() => selectAmongItems(unanswered[0]?.id ?? stage.id, { push: true })}
            >
              Open item {unanswered[0].item?.number}
            </Button>
          }
        >
          Waiting for the reply to {unanswered.length} of {plural(items.length, "item")}.
        </Callout>
      )}
      {items.length > 0 && troubles.some(Boolean) && (
        <Callout
          tone="warning"
          className="py-1.5"
          action={failed > 0 && canEdit && <Retry {...props} label={`Retry ${plural(failed, "item")}`} />}
        >
          {troubles.filter(Boolean).join(" ")}
        </Callout>
      )}
    </>
  );
}
