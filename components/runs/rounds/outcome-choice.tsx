import { Signpost } from "lucide-react";
import { useState } from "react";
import { useCan } from "@/components/accounts/me";
import { Callout } from "@/components/ui/callout";
import { ChoiceCards } from "@/components/ui/choice";
import { cn } from "@/components/ui/cn";
import { capitalised } from "@/lib/core/text";
import type { StageView } from "@/lib/runs/view";
import { stayOn } from "../gates/gate-drafts";
import { useRunView } from "../run-scope";
import { waysOn } from "./ways-on";

/** How the run goes on from a gate: as the stage's outcome says, unless the reader chooses another way. */
export function useWayOn(stage: StageView) {
  const ways = waysOn(useRunView(), stage);
  const [title, choose] = useState<string>();
  const own = ways.find(({ outcome, repeats }) => outcome === stage.outcome && repeats === stage.repeats);
  const way = ways.find((one) => one.title === title) ?? own;
  return {
    ways,
    own,
    way,
    choose,
    isChoosing: title !== undefined || (ways.length > 0 && !own),
    isOpen: ways.length > 0 && !way,
    /** What an approval must carry. */
    choice: way === own ? undefined : way?.choice,
  };
}
export type WayOnState = ReturnType<typeof useWayOn>;

export function OutcomeChoice({ stage, state }: { stage: StageView; state: WayOnState }) {
  const { ways, own, way, choose, isChoosing } = state;
  const canChoose = useCan("reviewer");
  if (!ways.length) return null;
  return (
    <>
      {own ? (
        <p className="flex gap-1.5 pl-0.5">
          <Signpost className="mt-0.5 shrink-0 text-faint" />
          <span>
            The outcome is <span className="font-semibold">{own.outcome}</span>.{" "}
            {!isChoosing && <span className="text-muted">Approving {own.effect}. </span>}
            {canChoose && !isChoosing && ways.length > 1 && (
              <button type="button" onClick={() => choose(own.title)} className="link">
                Overrule
              </button>
            )}
          </span>
        </p>
      ) : (
        <Callout tone="warning" className="py-1.5">
          {stage.message}
        </Callout>
      )}
      {canChoose && isChoosing && (
        <ChoiceCards
          label="How the run goes on"
          value={way?.title ?? ""}
          onChange={(title) => {
            stayOn(stage.id);
            choose(title);
          }}
          options={ways.map(({ title, effect }) => ({ value: title, title, detail: capitalised(effect) }))}
          className={cn("grid-cols-2 gap-1.5 *:px-2.5 *:py-1.5", ways.length % 3 === 0 && "sm:grid-cols-3")}
        />
      )}
    </>
  );
}
