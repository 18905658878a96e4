import { latestInstances } from "@/lib/runs/instances";
import type { RunView, StageView } from "@/lib/runs/view";
import { definitionId } from "@/lib/swarms/instance-id";
import { stageTitle } from "@/lib/swarms/stages";
import { inWords } from "@/lib/tfw/markdown/write";

/** One way in which a run can go on from the gate of a stage with outcomes. */
export interface WayOn {
  outcome: string;
  repeats: boolean;
  title: string;
  /** What an approval then sets off. */
  effect: string;
  /** What to send with the approval. */
  choice: { outcome: string } | { anotherRound: true };
}

/** Every choice that the gate takes. The outcome that repeats a loop can end it only at the loop's limit. */
export function waysOn(view: RunView, { id, flow = {}, round = 1 }: StageView): WayOn[] {
  const { outcomes = [], repeat } = flow;
  const branches = [...latestInstances(view.stages)].filter(
    ([, other]) => other.flow?.if?.stage === definitionId(id),
  );

  function goOn(outcome: string): WayOn {
    const names = (taken: boolean) =>
      inWords(
        branches.flatMap(([id, { flow }]) =>
          (flow?.if?.outcome === outcome) === taken ? stageTitle(id) : [],
        ),
      );
    const effects = [
      repeat && "ends the loop",
      names(true) && `leads to ${names(true)}`,
      names(false) && `skips ${names(false)}`,
    ];
    return {
      outcome,
      repeats: false,
      title: outcome === repeat?.while ? `Stop at ${outcome}` : `Go on with ${outcome}`,
      effect: effects.filter(Boolean).join("; ") || "goes on to the next stage",
      choice: { outcome },
    };
  }

  if (!repeat) return outcomes.map(goOn);
  const again: WayOn = {
    outcome: repeat.while,
    repeats: true,
    title: "Another round",
    effect: `sends the work back to ${stageTitle(repeat.from)} for round ${round + 1}`,
    choice: { anotherRound: true },
  };
  return [again, ...outcomes.filter((outcome) => outcome !== repeat.while || round >= repeat.max).map(goOn)];
}
