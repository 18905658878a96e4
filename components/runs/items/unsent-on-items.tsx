import { PencilLine } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { itemsOf } from "@/lib/runs/instances";
import { useStagesWithDrafts, type AtStage } from "../gates/gate-drafts";
import { useRunView } from "../run-scope";
import { selectAmongItems } from "../selected-stage";
import { nameItems } from "./item-words";

/** What is drafted at an item goes out from that item alone, so its stage points to it. */
export function UnsentOnItems({ run, stage }: AtStage) {
  const items = useStagesWithDrafts(run, itemsOf(useRunView().stages, stage));
  const [first] = items;
  if (!first) return null;
  return (
    <Callout
      tone="warning"
      icon={PencilLine}
      className="py-1.5"
      action={
        <Button onClick={() => selectAmongItems(first.id, { push: true })}>
          Open item {first.item?.number}
        </Button>
      }
    >
      What you wrote on {nameItems(items)} has not been sent.{" "}
      {stage.waitingFor === "gate" && "It does not go with a decision here, so send it from there first."}
    </Callout>
  );
}
