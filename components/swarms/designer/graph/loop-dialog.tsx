import { useState } from "react";
import { Callout } from "@/components/ui/callout";
import { FormDialog } from "@/components/ui/form-dialog";
import { outcomesWith, setRepeat, suggestedRepeat } from "@/lib/swarms/design/flow";
import { flowErrors } from "@/lib/swarms/problems/flow-rules";
import { stageTitle } from "@/lib/swarms/stages";
import { inWords } from "@/lib/tfw/markdown/write";
import { useDesign } from "../design-context";
import { LoopFields } from "../forms/loop-fields";

/** Offers a loop from the selected stage back to `from`. */
export function LoopDialog({ from, onClose }: { from: string; onClose: () => void }) {
  const { swarm, stage, change } = useDesign();
  const [repeat, setChosen] = useState(() => suggestedRepeat(stage, from));
  const looped = setRepeat(swarm, stage.id, repeat);
  const known = flowErrors(swarm);
  const obstacle = flowErrors(looped).find((message) => !known.includes(message));
  const title = stageTitle(stage.id);
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title={`Let ${title} send work back`}
      description="Each new round sees the last draft and the objection. Only the last round reaches the task."
      submitLabel={stage.repeat ? "Change the loop" : "Make the loop"}
      disabled={Boolean(obstacle)}
      onSubmit={() => change(looped)}
    >
      <LoopFields repeat={repeat} onChange={(next) => next && setChosen(next)} />
      {obstacle ? (
        <Callout tone="danger">{obstacle}</Callout>
      ) : (
        !stage.outcomes && (
          <Callout>
            {title} gets the outcomes {inWords(outcomesWith(repeat.while))}, and ends its reply with one. You
            can rename them in its form.
          </Callout>
        )
      )}
    </FormDialog>
  );
}
