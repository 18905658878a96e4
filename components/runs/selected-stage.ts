import { useState } from "react";
import { useShortcut } from "@/components/ui/use-shortcut";
import { setUrlParams, useUrlState } from "@/components/ui/use-url-state";
import { latestInstances } from "@/lib/runs/instances";
import type { RunView, StageView } from "@/lib/runs/view";
import { definitionId, holderId } from "@/lib/swarms/instance-id";
import { stageIn } from "./run-log";

/** The parts of the address that mean something for one instance only. */
const OF_ONE_INSTANCE = { attempt: null, thread: null, joined: null, cited: null };

/** Takes a stage of the swarm, or any instance of one. Null goes back to following the run. */
export const selectStage = (stage: string | null) =>
  setUrlParams({ ...OF_ONE_INSTANCE, stage, items: null, diff: null });

/** Goes to another round of the stage on screen, and shows that in the same way. */
export const selectRound = (stage: string) => setUrlParams({ stage, attempt: null, thread: null });

/** Moves among a stage's items, or back to their grid. The grid's filter stays. */
export const selectAmongItems = (stage: string, { push = false } = {}) =>
  setUrlParams({ ...OF_ONE_INSTANCE, stage }, { push });

const needsSomeone = ({ status }: StageView) => status === "waiting" || status === "failed";

/**
 * The stage that needs a person, else one at work, else the last that got anywhere. The one on screen comes
 * first: another gate must not take its place under the Approve button.
 */
const stageInFront = (stages: StageView[], onScreen?: string) =>
  stages.find((stage) => stage.id === onScreen && needsSomeone(stage)) ??
  stages.find(needsSomeone) ??
  stages.find(({ status }) => status === "running") ??
  stages.findLast(({ attempts }) => attempts.length) ??
  stages[0];

/** The instance on screen: a stage's latest round, or the round or item that the address names. */
export function useSelectedStage(view: RunView, { following = false } = {}) {
  const [id] = useUrlState("stage", "");
  const [onScreen, setOnScreen] = useState<string>();
  const latest = latestInstances(view.stages);
  const named = stageIn(view, id) ?? stageIn(view, holderId(id)) ?? latest.get(definitionId(id));
  const stage = (!following && named) || stageInFront([...latest.values()], onScreen);
  if (stage?.id !== onScreen) setOnScreen(stage?.id);
  function step(by: number) {
    const ids = [...latest.keys()];
    const next = ids[ids.indexOf(definitionId(stage?.id ?? "")) + by];
    if (next) selectStage(latest.get(next)?.id ?? next);
  }
  useShortcut("j", "Next stage", () => step(1), { enabled: !following });
  useShortcut("k", "Previous stage", () => step(-1), { enabled: !following });
  return stage;
}
