import { itemsOf } from "@/lib/runs/instances";
import type { RunView, StageView } from "@/lib/runs/view";
import { definitionId, instanceId } from "@/lib/swarms/instance-id";
import { stageIn } from "../run-log";

/** Every round and item of the swarm's stage that this is an instance of. */
export const instancesOf = ({ stages }: RunView, { id }: Pick<StageView, "id">) =>
  stages.filter((other) => definitionId(other.id) === definitionId(id));

export const roundsOf = (view: RunView, stage: StageView) =>
  instancesOf(view, stage).filter(({ item, round }) => round && !item);

/** The instance whose outcome ends this one's round. */
export const judgeOf = (view: RunView, { flow, round }: StageView) =>
  flow?.loop ? stageIn(view, instanceId({ stage: flow.loop, round })) : undefined;

/** The same stage, or the item of the same name, in another round. Each round may list other items. */
export function inRound(view: RunView, { id, item }: StageView, round: number) {
  const stage = round > 0 ? stageIn(view, instanceId({ stage: definitionId(id), round })) : undefined;
  if (!stage || !item) return stage;
  const alike = itemsOf(view.stages, stage).filter((other) => other.item?.label === item.label);
  return alike.find((other) => other.item?.number === item.number) ?? alike[0];
}

/** Only a stage's latest attempt is its output, and only once it is done: an earlier one is a draft that was sent back. */
export function finishedAttempt(stage?: StageView) {
  const latest = stage?.attempts.at(-1);
  const isJoinedAnew = stage?.status === "running" || stage?.waitingFor === "items";
  return latest?.status === "done" && !isJoinedAnew ? latest : undefined;
}
